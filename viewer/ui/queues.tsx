// Where jobs wait: outside until they are ready, and then in a queue.

import { type Stay, waitingAt } from '../model/lane.ts';
import type { Queue } from '../trace.ts';
import { JobCard } from './job.tsx';
import { useMoment } from './moment.ts';
import { More, Panel } from './panel.tsx';
import { useSpeaker } from './shell.tsx';

type ReadyQueue = Exclude<Queue, 'outside'>;

const OUTSIDE_SHOWN = 6;
const QUEUED_SHOWN = 5;
export const PHASES = ['timers', 'pending', 'poll', 'check', 'close'] as const;
const PRIORITIES = ['input', 'user-blocking', 'normal', 'background', 'idle'] as const;
/** Few pages use these, so they are shown only if the run does. */
const RARE: Queue[] = ['user-blocking', 'background', 'idle'];

export function Outside() {
  const say = useSpeaker();
  const { replay, lane, step } = useMoment();
  const rows = [...lane.outside]
    .map(([holder, stays]) => ({ holder, ...waitingAt(stays, step, OUTSIDE_SHOWN) }))
    .filter(({ count }) => count > 0);
  const noteOn = ({ job, due }: Stay) => {
    const { kind, at } = replay.trace.jobs[job];
    if (kind === 'listener' && at !== undefined) return say.text('line', { line: replay.trace.sites[at][1] });
    if (due === undefined) return undefined;
    const left = due - replay.timeAt(step);
    return left > 0 ? say.text('outside.due', { time: say.duration(left) }) : say.text('outside.overdue');
  };
  const current = replay.trace.steps[step];
  const arrow = {
    isLit: current?.op === 'queue' && current.queue !== 'outside' && replay.askedAt.get(current.job) !== step,
  };
  return (
    <Panel name="outside" title={say.text('outside')} hint={say.text('outside.hint')} arrow={arrow}>
      <div class="rows">
        {rows.map(({ holder, first, count }) => (
          <div key={holder} class="row" data-holder={holder}>
            <span class="label">{say.text(`holder.${holder}`)}</span>
            <div class="cards">
              {first.map((stay) => (
                <JobCard key={stay.job} id={stay.job} isHere note={noteOn(stay)} />
              ))}
              <More count={count - first.length} />
            </div>
          </div>
        ))}
        {rows.length === 0 && <p class="empty">{say.text('outside.empty')}</p>}
      </div>
    </Panel>
  );
}

function QueueRow({ queue }: { queue: ReadyQueue }) {
  const say = useSpeaker();
  const { replay, lane, step } = useMoment();
  const { first, count } = waitingAt(lane.queues.get(queue), step, QUEUED_SHOWN);
  const run = lane.running.at(step);
  const isServed = run ? run.queue === queue : step < replay.end && lane.phase.at(step) === queue;
  return (
    <div class="row queue" data-queue={queue} data-served={isServed} data-used={lane.queues.has(queue)}>
      <span class="label">{say.text(`queue.${queue}`)}</span>
      <div class="cards">
        {first.map(({ job }) => (
          <JobCard key={job} id={job} isHere />
        ))}
        <More count={count - first.length} />
        {count === 0 && <span class="holds">{say.text(`holds.${queue}`)}</span>}
      </div>
    </div>
  );
}

export function Queues() {
  const say = useSpeaker();
  const { replay, lane, step } = useMoment();
  const isPage = replay.trace.host === 'browser';
  const urgent: ReadyQueue[] = isPage ? ['microtasks'] : ['ticks', 'microtasks'];
  const tasks = isPage ? PRIORITIES.filter((queue) => !RARE.includes(queue) || lane.queues.has(queue)) : PHASES;
  const arrow = { isLit: replay.trace.steps[step]?.op === 'start' };
  return (
    <Panel name="queues" title={say.text('queues')} hint={say.text('queues.hint')} arrow={arrow}>
      <div class="rows">
        <h3>{say.text('queues.urgent')}</h3>
        {urgent.map((queue) => (
          <QueueRow key={queue} queue={queue} />
        ))}
        <h3>{say.text(isPage ? 'queues.tasks' : 'queues.phases')}</h3>
        {tasks.map((queue) => (
          <QueueRow key={queue} queue={queue} />
        ))}
      </div>
    </Panel>
  );
}
