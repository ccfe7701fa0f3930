// The distinct ways in which a program can end, side by side.

import type { Exploration, Outcome } from '../exploration.ts';
import { plainLine } from './output.tsx';
import { More, shorten } from './panel.tsx';
import { useSpeaker } from './shell.tsx';

const OUTCOMES_SHOWN = 100;
const LINES_SHOWN = 3;

/** The first line at which `outcome` departs from `other`. */
function departure({ stdout }: Outcome, other: Outcome | undefined): number {
  const line = stdout.findIndex((text, index) => text !== other?.stdout[index]);
  return other && line >= 0 ? line : stdout.length;
}

/** A failure is what the reader came for. */
export const firstToShow = ({ outcomes }: Exploration) =>
  Math.max(
    0,
    outcomes.findIndex(({ exit }) => exit !== 0),
  );

interface Props {
  exploration: Exploration;
  chosen: number;
  choose: (outcome: number) => void;
}

/** What it takes for the chosen outcome to happen. The search writes these sentences, in English. */
function Cause({ outcome: { needs = [], stopped, schedule } }: { outcome: Outcome }) {
  const say = useSpeaker();
  return (
    <p class="cause">
      <code>--schedule {shorten(schedule, 200)}</code>
      {needs.length > 0 && <span>{say.text('outcome.needs', { needs: shorten(needs.join('; '), 600) })}</span>}
      {stopped && <span>{stopped}</span>}
    </p>
  );
}

export function Outcomes({ exploration: { runs, exhausted, outcomes }, chosen, choose }: Props) {
  const say = useSpeaker();
  return (
    <nav class="outcomes" aria-label={say.text('outcomes')}>
      <header>
        <h2>{say.text('outcomes')}</h2>
        <span class="hint">{say.text(exhausted ? 'outcomes.exhausted' : 'outcomes.partial', { runs })}</span>
      </header>
      {outcomes.map((outcome, index) => {
        if (index >= OUTCOMES_SHOWN && index !== chosen) return null;
        const { stdout, exit, count } = outcome;
        const differs = departure(outcome, outcomes[index === 0 ? 1 : 0]);
        const from = Math.max(0, Math.min(differs - 1, stdout.length - LINES_SHOWN));
        return (
          <button
            key={index}
            type="button"
            class="outcome"
            aria-pressed={index === chosen}
            onClick={() => choose(index)}
          >
            <span class="outcome-head">
              <span class="verdict" data-passes={exit === 0}>
                {say.text(exit === 0 ? 'outcome.passes' : 'outcome.fails', { code: exit })}
              </span>
              <small>{say.text('outcome.count', { count, runs })}</small>
            </span>
            {stdout.slice(from, from + LINES_SHOWN).map((text, offset) => (
              <samp data-differs={from + offset === differs}>
                {from > 0 && offset === 0 && '… '}
                {plainLine(text)}
              </samp>
            ))}
            {stdout.length === 0 && <span class="absent">{say.text('outcome.silent')}</span>}
          </button>
        );
      })}
      <More count={outcomes.length - OUTCOMES_SHOWN} />
      {outcomes[chosen] && <Cause outcome={outcomes[chosen]} />}
    </nav>
  );
}
