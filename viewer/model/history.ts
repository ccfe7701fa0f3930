import type { StepId } from '../trace.ts';

/** How many of the ascending `values` are at most `limit`. */
export function countUpTo(values: ArrayLike<number>, limit: number): number {
  let [low, high] = [0, values.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (values[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The values that one thing has had. Any step is as quick to reach as the next. */
export class History<T> {
  readonly steps: StepId[] = [];
  readonly values: T[] = [];

  set(step: StepId, value: T) {
    this.steps.push(step);
    this.values.push(value);
  }

  get latest(): T | undefined {
    return this.values.at(-1);
  }

  at(step: StepId): T | undefined {
    return this.values[countUpTo(this.steps, step) - 1];
  }

  changesAt(step: StepId): boolean {
    return this.steps[countUpTo(this.steps, step) - 1] === step;
  }
}

export function entryOf<Key, Entry>(map: Map<Key, Entry>, key: Key, create: () => Entry): Entry {
  if (!map.has(key)) map.set(key, create());
  return map.get(key) as Entry;
}
