// One trace, one step at a time.

import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { abridge } from '../model/abridge.ts';
import { countUpTo } from '../model/history.ts';
import { BEGINNING, Replay } from '../model/replay.ts';
import type { AgentId, Finding, Site, SiteId, StepId, Trace } from '../trace.ts';
import { Agents } from './agents.tsx';
import { Controls } from './controls.tsx';
import { useFlight } from './flight.ts';
import { Heap } from './heap.tsx';
import { Loop } from './loop.tsx';
import { MomentContext } from './moment.ts';
import { Narration } from './narration.tsx';
import { Console, Page } from './output.tsx';
import { Outside, Queues } from './queues.tsx';
import { Findings, Why } from './reasons.tsx';
import { useSpeaker } from './shell.tsx';
import { Source } from './source.tsx';
import { Stack } from './stack.tsx';
import { Timeline } from './timeline.tsx';

/** The agent and the site follow from the step, unless the reader has picked them. */
interface Place {
  trace: Trace;
  step: StepId;
  agent?: AgentId;
  site?: SiteId;
}

interface Props {
  trace: Trace;
  firstStep?: StepId;
  onStep?: (step: StepId) => void;
  /** Stands in for the source panel. */
  renderSource?: (site: Site | undefined) => ComponentChildren;
}

/** A program that never got as far as a line opens at its end, where its error is. */
const openingStep = ({ steps, exit }: Trace) =>
  exit === 0 || steps.some(({ op }) => op === 'line') ? BEGINNING : steps.length;

export function Stepper({ trace: whole, firstStep, onStep, renderSource }: Props) {
  const say = useSpeaker();
  const abridged = useMemo(() => abridge(whole), [whole]);
  const opening = useMemo(() => {
    const { trace } = abridged;
    return { trace, step: Math.min(firstStep ?? openingStep(trace), trace.steps.length) };
  }, [abridged]);
  const [chosen, setPlace] = useState<Place>(opening);
  const place: Place = chosen.trace === whole || chosen.trace === abridged.trace ? chosen : opening;
  const { trace } = place;
  const replay = useMemo(() => new Replay(trace), [trace]);
  const within = (step: StepId) => Math.max(BEGINNING, Math.min(step, replay.end));
  const { step, agent = replay.agentAt(step) } = place;
  const goTo = (next: StepId) => setPlace({ trace, step: within(next) });
  const showFinding = ({ step, job, at }: Finding) =>
    setPlace({ trace, step: within(step ?? replay.startsAt.get(job ?? -1) ?? replay.end), site: at });
  const abridgedStep = trace === whole ? countUpTo(abridged.origins, step) - (step === replay.end ? 0 : 1) : step;
  const toggleWhole = () =>
    setPlace(
      trace === whole
        ? { trace: abridged.trace, step: abridgedStep }
        : { trace: whole, step: step === replay.end ? whole.steps.length : (abridged.origins[step] ?? BEGINNING) },
    );
  const site = place.site === undefined ? replay.siteAt(step, agent) : trace.sites[place.site];

  const root = useRef<HTMLElement>(null);
  useFlight(root, replay, step);
  useLayoutEffect(() => onStep?.(abridgedStep), [abridgedStep]);
  return (
    <MomentContext.Provider value={{ replay, step, agent, lane: replay.lanes[agent], goTo }}>
      <main class="stepper" ref={root}>
        <div class="story">
          <Narration />
          <Why />
        </div>
        <Findings choose={showFinding} />
        <div class="board">
          <div class="program">
            {renderSource ? renderSource(site) : <Source site={site} />}
            <div class="output">
              <Console />
              <Page />
            </div>
          </div>
          <div class="machine">
            <Agents choose={(other) => setPlace({ trace, step, agent: other })} />
            <div class="inside">
              <Stack />
              <Heap />
              <Loop />
            </div>
            <div class="waiting">
              <Outside />
              <Queues />
            </div>
          </div>
        </div>
        <Timeline />
        <Controls>
          {whole.steps.length > abridged.trace.steps.length + 1 && (
            <label class="unabridged" title={say.text('unabridged.hint')}>
              <input type="checkbox" checked={trace === whole} onChange={toggleWhole} />
              {say.text('unabridged')}
            </label>
          )}
        </Controls>
      </main>
    </MomentContext.Provider>
  );
}
