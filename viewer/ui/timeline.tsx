// The whole run at a glance: a lane for each agent, and in it a bar for each job.

import { useMemo, useState } from 'preact/hooks';
import { countUpTo } from '../model/history.ts';
import type { Lane } from '../model/lane.ts';
import type { Replay } from '../model/replay.ts';
import type { Speaker } from '../text/speaker.ts';
import type { StepId } from '../trace.ts';
import { agentName } from './agents.tsx';
import { labelOf } from './job.tsx';
import { useMoment } from './moment.ts';
import { useSpeaker } from './shell.tsx';

/** As fractions of the width. Of bars that would be drawn on one spot, only the first is. */
const GRAIN = 1 / 400;
const ROOM_FOR_A_LABEL = 1 / 50;
const LANES_SHOWN = 32;

/** Between steps and fractions of the width. */
interface Scale {
  place(step: StepId): number;
  stepAt(place: number): StepId;
}

function scaleOf(replay: Replay, isByTime: boolean): Scale {
  const { end, times } = replay;
  if (!isByTime) {
    return {
      place: (step) => (Math.min(step, end) + 1) / (end + 1),
      stepAt: (place) => Math.round(place * (end + 1)) - 1,
    };
  }
  const first = replay.timeAt(0);
  const length = replay.timeAt(end) - first || 1;
  return {
    place: (step) => Math.max(0, replay.timeAt(step) - first) / length,
    stepAt: (place) => countUpTo(times, first + place * length) - 1,
  };
}

const percent = (fraction: number) => `${100 * fraction}%`;

function drawLane(replay: Replay, lane: Lane, scale: Scale, say: Speaker) {
  const shapes = [];
  // For tasks, for the microtasks inside them, and for paints.
  const drawnUpTo = [-1, -1, -1];
  const isFree = (level: number, left: number, right: number) => {
    if (right < drawnUpTo[level] + GRAIN) return false;
    drawnUpTo[level] = Math.max(left, right);
    return true;
  };
  for (const { start, from, to, within } of lane.runs) {
    const [left, right] = [scale.place(from), scale.place(to)];
    if (!isFree(within ? 1 : 0, left, right)) continue;
    const { name, detail } = labelOf(replay.trace, start.job, say);
    shapes.push(
      <span
        class={within ? 'bar inner' : 'bar'}
        data-kind={replay.trace.jobs[start.job].kind}
        style={{ left: percent(left), width: percent(right - left) }}
        title={`${name} ${detail}`}
      >
        {right - left > ROOM_FOR_A_LABEL && name}
      </span>,
    );
  }
  for (const place of lane.paint.steps.map(scale.place)) {
    if (isFree(2, place, place)) {
      shapes.push(<span class="paint-mark" style={{ left: percent(place) }} title={say.text('loop.paint')} />);
    }
  }
  return shapes;
}

export function Timeline() {
  const say = useSpeaker();
  const { replay, step, goTo } = useMoment();
  const [choice, setChoice] = useState<{ replay: Replay; isByTime: boolean }>();
  // Computing takes no virtual time, so only a live run has much to show by time.
  const isByTime = choice?.replay === replay ? choice.isByTime : replay.trace.clock === 'live';
  const scale = useMemo(() => scaleOf(replay, isByTime), [replay, isByTime]);
  const lanes = useMemo(
    () =>
      replay.busyAgents.slice(0, LANES_SHOWN).map((agent) => (
        <div key={agent} class="lane">
          {replay.busyAgents.length > 1 && <span class="lane-name">{agentName(replay.trace, agent, say)}</span>}
          <div class="bars">{drawLane(replay, replay.lanes[agent], scale, say)}</div>
        </div>
      )),
    [replay, scale, say],
  );
  const scrub = (event: PointerEvent) => {
    if (event.buttons !== 1) return;
    const track = event.currentTarget as HTMLElement;
    const { left, width } = track.getBoundingClientRect();
    track.setPointerCapture(event.pointerId);
    goTo(scale.stepAt((event.clientX - left) / width));
  };
  return (
    <section class="timeline" aria-label={say.text('timeline')}>
      <div class="timeline-head">
        <h2>{say.text('timeline')}</h2>
        <button type="button" class="quiet" onClick={() => setChoice({ replay, isByTime: !isByTime })}>
          {say.text(isByTime ? 'timeline.time' : 'timeline.steps')} ⇄
        </button>
      </div>
      <div class="track" onPointerDown={scrub} onPointerMove={scrub}>
        <div class="lanes">{lanes}</div>
        <div class="cursor" style={{ translate: percent(scale.place(step)) }} />
      </div>
    </section>
  );
}
