import { useState } from 'preact/hooks';
import type { Frame, Run } from '../model/lane.ts';
import type { ScopeRecord } from '../model/memory.ts';
import type { Speaker } from '../text/speaker.ts';
import { JobCard } from './job.tsx';
import { useMoment } from './moment.ts';
import { More, Panel, shorten } from './panel.tsx';
import { useSpeaker } from './shell.tsx';
import { Slot } from './value.tsx';

const FRAMES_SHOWN = 12;
const BINDINGS_SHOWN = 24;

export const nameOf = ({ name, context }: Pick<Frame, 'name' | 'context'>, say: Speaker) =>
  shorten(name.replace('(anonymous)', ''), 60) || say.text(context === 'function' ? 'anonymous' : `context.${context}`);

export function topFrames(top: Frame | undefined): Frame[] {
  const frames: Frame[] = [];
  for (let frame = top; frame && frames.length < FRAMES_SHOWN; frame = frame.below) frames.push(frame);
  return frames;
}

function Bindings({ scope }: { scope: ScopeRecord }) {
  const { replay, step } = useMoment();
  const bindings = replay.memory.bindings(scope, step);
  // Past the limit, those that this step changes still get in.
  const latecomers = bindings.slice(BINDINGS_SHOWN).filter(({ changed }) => changed);
  const shown = [...bindings.slice(0, BINDINGS_SHOWN), ...latecomers.slice(0, BINDINGS_SHOWN)];
  return (
    <>
      {shown.map(({ kind, ...binding }) => (
        <Slot key={binding.name} keyword={/^(var|let|const)$/.test(kind) ? kind : undefined} {...binding} />
      ))}
      <More count={bindings.length - shown.length} />
    </>
  );
}

/** An open frame also shows the rest of its scope chain. */
function FrameCard({ frame, isOpen, open }: { frame: Frame; isOpen: boolean; open: () => void }) {
  const say = useSpeaker();
  const { replay, step } = useMoment();
  const chain = replay.memory.chain(frame.scope);
  const ownCount = chain.findIndex(({ kind }) => kind !== 'block') + 1;
  const outer = chain.slice(ownCount).filter(({ bindings }) => bindings.size > 0);
  return (
    <li class="frame" data-new={frame.pushed === step}>
      <button type="button" class="frame-head" aria-expanded={isOpen} onClick={open}>
        <b>{nameOf(frame, say)}</b>
        <small>{frame.via ? say.text('stack.via', { name: frame.via }) : say.text(`context.${frame.context}`)}</small>
        {frame.at !== undefined && <span>{say.text('line', { line: replay.trace.sites[frame.at][1] })}</span>}
      </button>
      <div class="slots">
        {chain
          .slice(0, ownCount)
          .reverse()
          .map((scope) => (
            <Bindings key={scope.id} scope={scope} />
          ))}
        {isOpen && <Slot name="this" value={frame.this} />}
      </div>
      {isOpen &&
        outer.map((scope) => (
          <div key={scope.id} class="slots outer">
            <em>
              {say.text('scope.outer', { name: shorten(scope.name ?? '', 40) || say.text(`context.${scope.kind}`) })}
            </em>
            <Bindings scope={scope} />
          </div>
        ))}
    </li>
  );
}

function RunningJobs({ run }: { run: Run }) {
  return (
    <>
      {run.within && <RunningJobs run={run.within} />}
      <JobCard id={run.start.job} isHere />
    </>
  );
}

export function Stack() {
  const say = useSpeaker();
  const { replay, lane, step } = useMoment();
  const [chosen, choose] = useState({ step, depth: 0 });
  const top = lane.stack.at(step);
  const frames = topFrames(top);
  const openDepth = (chosen.step === step && chosen.depth) || top?.depth;
  const run = lane.running.at(step);
  const isFree = !run && step >= lane.begins && step < Math.min(lane.ends, replay.end);
  const hint = top && top.depth > 3 ? say.text('stack.depth', { count: top.depth }) : say.text('stack.hint');
  const arrow = { isLit: Boolean(top) && replay.trace.steps[step]?.op === 'queue' };
  return (
    <Panel name="stack" title={say.text('stack')} hint={hint} arrow={arrow}>
      <ol class="frames">
        {frames.map((frame) => (
          <FrameCard
            key={frame.pushed}
            frame={frame}
            isOpen={frame.depth === openDepth}
            open={() => choose({ step, depth: frame.depth })}
          />
        ))}
        {top ? (
          <More count={top.depth - frames.length} />
        ) : (
          <li class="empty">{say.text(isFree ? 'stack.empty' : 'stack.between')}</li>
        )}
      </ol>
      <div class="running">
        <span class="label">{say.text('stack.running')}</span>
        {run ? <RunningJobs run={run} /> : <span class="absent">{say.text('stack.nothing')}</span>}
      </div>
    </Panel>
  );
}
