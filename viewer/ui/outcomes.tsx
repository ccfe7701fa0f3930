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

interface CardProps {
  outcome: Outcome;
  /** The one to compare it with. */
  other: Outcome | undefined;
  runs: number;
  isChosen: boolean;
  choose: () => void;
}

function Card({ outcome, other, runs, isChosen, choose }: CardProps) {
  const say = useSpeaker();
  const { stdout, stderr = [], exit, count } = outcome;
  const error = exit === 0 ? undefined : /\w*Error\b.*/.exec(stderr.slice(0, 50).map(plainLine).join('\n'))?.[0];
  const room = LINES_SHOWN - Number(Boolean(error));
  const differs = departure(outcome, other);
  const from = Math.max(0, Math.min(differs - 1, stdout.length - room));
  return (
    <button type="button" class="outcome" aria-pressed={isChosen} onClick={choose}>
      <span class="outcome-head">
        <span class="verdict" data-passes={exit === 0}>
          {say.text(exit === 0 ? 'outcome.passes' : 'outcome.fails', { code: exit })}
        </span>
        <small>{say.text('outcome.count', { count, runs })}</small>
      </span>
      {stdout.slice(from, from + room).map((text, offset) => (
        <samp data-differs={from + offset === differs}>
          {from > 0 && offset === 0 && '… '}
          {plainLine(text)}
        </samp>
      ))}
      {error && <samp class="failure">{error}</samp>}
      {stdout.length === 0 && !error && <span class="absent">{say.text('outcome.silent')}</span>}
    </button>
  );
}

interface Props {
  exploration: Exploration;
  chosen: number;
  choose: (outcome: number) => void;
}

export function Outcomes({ exploration: { runs, exhausted, outcomes }, chosen, choose }: Props) {
  const say = useSpeaker();
  // The search writes these sentences, in English.
  const { needs = [], stopped, schedule = '' } = outcomes[chosen] ?? {};
  return (
    <nav class="outcomes" aria-label={say.text('outcomes')}>
      <header>
        <h2>{say.text('outcomes')}</h2>
        <span class="hint">{say.text(exhausted ? 'outcomes.exhausted' : 'outcomes.partial', { runs })}</span>
        {needs.length > 0 && <span>{say.text('outcome.needs', { needs: shorten(needs.join('; '), 600) })}</span>}
        {stopped && <span>{stopped}</span>}
        <code class="schedule">--schedule {schedule}</code>
      </header>
      <div class="outcome-list">
        {outcomes.map(
          (outcome, index) =>
            (index < OUTCOMES_SHOWN || index === chosen) && (
              <Card
                key={outcome.schedule}
                outcome={outcome}
                other={outcomes[index === 0 ? 1 : 0]}
                runs={runs}
                isChosen={index === chosen}
                choose={() => choose(index)}
              />
            ),
        )}
        <More count={outcomes.length - OUTCOMES_SHOWN} />
      </div>
    </nav>
  );
}
