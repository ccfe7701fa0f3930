// The loop as a ring of the stops that it makes.

import type { Phrase } from '../text/en.ts';
import { type Moment, useMoment } from './moment.ts';
import { Panel } from './panel.tsx';
import { PHASES } from './queues.tsx';
import { useSpeaker } from './shell.tsx';

const NODE_STOPS = PHASES.map((phase) => `queue.${phase}` as const);
const PAGE_STOPS: Phrase[] = ['loop.task', 'queue.microtasks', 'loop.paint'];
/** Of a ring in a square of 100. */
const RADIUS = 39;

/** Which stop the loop is at, and what to say in the middle. */
function whereabouts({ replay, lane, step }: Moment): { stop?: Phrase; middle?: Phrase } {
  if (step < lane.begins) return { middle: 'loop.before' };
  if (step >= Math.min(lane.ends, replay.end)) return { middle: 'loop.ended' };
  const run = lane.running.at(step);
  const kind = run && replay.trace.jobs[run.start.job].kind;
  if (replay.trace.host === 'browser') {
    if (kind === 'microtask') return { stop: 'queue.microtasks' };
    if (kind === 'frame' || lane.paint.changesAt(step)) return { stop: 'loop.paint' };
    return kind ? { stop: 'loop.task' } : { middle: 'loop.waiting' };
  }
  const draining = kind === 'tick' ? 'queue.ticks' : kind === 'microtask' ? 'queue.microtasks' : undefined;
  const phase = lane.phase.at(step) ?? 'entry';
  if (phase === 'entry') return { middle: draining ?? 'loop.entry' };
  if (phase === 'before-exit' || phase === 'exit') return { middle: draining ?? 'loop.ending' };
  return { stop: `queue.${phase}`, middle: draining };
}

export function Loop() {
  const say = useSpeaker();
  const moment = useMoment();
  const { trace } = moment.replay;
  const stops = trace.host === 'browser' ? PAGE_STOPS : NODE_STOPS;
  const { stop: current, middle } = whereabouts(moment);
  const placeOf = (index: number) => {
    const angle = (2 * Math.PI * index) / stops.length;
    return { left: `${50 + RADIUS * Math.sin(angle)}%`, top: `${50 - RADIUS * Math.cos(angle)}%` };
  };
  return (
    <Panel name="loop" title={say.text('loop')} arrow={{ isLit: trace.steps[moment.step]?.op === 'start' }}>
      <div class="ring">
        <svg viewBox="-50 -50 100 100" aria-hidden="true">
          <circle r={RADIUS} />
          {stops.map((stop, index) => (
            <path
              key={stop}
              d={`M-2 ${-RADIUS - 3}l3.5 3-3.5 3`}
              transform={`rotate(${(360 * (index + 0.5)) / stops.length})`}
            />
          ))}
        </svg>
        {stops.map((stop, index) => (
          <span key={stop} class="stop" style={placeOf(index)} data-stop={stop} aria-current={stop === current}>
            {say.text(stop)}
          </span>
        ))}
        {middle && (
          <span class="middle" data-stop={middle}>
            {say.text(middle)}
          </span>
        )}
      </div>
    </Panel>
  );
}
