// A trace folds a loop only after many rounds, so that a short loop is whole. Of one that is folded anyway, two will do.

import type { Step, StepId } from '../trace.ts';

const ROUNDS_KEPT = 2;

/**
 * Moves into each fold the plain rounds that lead up to it, with the changes that they make.
 * @returns the steps, with `undefined` for those that are gone
 */
export function foldEarlier(whole: Step[]): (Step | undefined)[] {
  const steps: (Step | undefined)[] = [...whole];
  whole.forEach((fold, end) => {
    if (fold.op !== 'fold' || fold.what !== 'iterations') return;
    const isPlain = (id: StepId) => whole[id]?.op === 'line' && whole[id].agent === fold.agent;
    const roundEnds: StepId[] = [];
    for (let id = end - 1; isPlain(id); id--) if (whole[id].at === whole[end - 1].at) roundEnds.unshift(id);
    if (roundEnds.length <= ROUNDS_KEPT) return;

    const first = roundEnds[ROUNDS_KEPT - 1] + 1;
    const merged = whole.slice(first, end + 1);
    steps.fill(undefined, first, end);
    steps[end] = Object.assign({}, ...merged, {
      count: fold.count + roundEnds.length - ROUNDS_KEPT,
      scopes: merged.flatMap(({ scopes = [] }) => scopes),
      set: merged.flatMap(({ set = [] }) => set),
      heap: merged.flatMap(({ heap = [] }) => heap),
    });
  });
  return steps;
}
