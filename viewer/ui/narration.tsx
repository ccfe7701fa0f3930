// The present step, in a sentence.

import type { ComponentChild } from 'preact';
import { BEGINNING } from '../model/replay.ts';
import { sliceTokens } from '../model/tokens.ts';
import type { Speaker } from '../text/speaker.ts';
import type { Step } from '../trace.ts';
import { agentName } from './agents.tsx';
import { JobCard } from './job.tsx';
import { type Moment, useMoment } from './moment.ts';
import { plainLine } from './output.tsx';
import { shorten } from './panel.tsx';
import { useSpeaker } from './shell.tsx';
import { linesOf, markedColumns, Tokens } from './source.tsx';
import { nameOf } from './stack.tsx';
import { ValueView } from './value.tsx';

/** In milliseconds. Less is not worth a mention. */
const NOTICEABLE = { virtual: 0.9, live: 10 };
const CODE_SHOWN = 70;

function describeQueueing(step: Step & { op: 'queue' }, { replay, step: id }: Moment, say: Speaker) {
  const job = <JobCard id={step.job} />;
  const { kind, holder, delay } = replay.trace.jobs[step.job];
  if (step.queue !== 'outside') {
    const parts = { job, queue: <b>{say.text(`queue.${step.queue}`)}</b> };
    if (replay.askedAt.get(step.job) !== id) return say.rich('step.ready', parts);
    return say.rich(replay.lanes[step.agent ?? 0].stack.at(id) ? 'step.queued' : 'step.arrived', parts);
  }
  if (kind === 'listener' || kind === 'handle' || kind === 'frame' || kind === 'input') {
    return say.rich(`step.outside.${kind}`, { job });
  }
  if (holder === 'promise') return say.rich('step.outside.promise', { job });
  if (delay === undefined) return say.rich('step.outside', { job });
  if (delay === 1 && replay.trace.host !== 'browser') return say.rich('step.outside.shortest', { job });
  const wait = step.due === undefined ? delay : Math.max(delay, Math.round(step.due - replay.timeAt(id)));
  return say.rich('step.outside.timer', { job, time: say.duration(wait) });
}

function describe(moment: Moment, say: Speaker): ComponentChild {
  const { replay, step: id } = moment;
  const { trace } = replay;
  if (id === BEGINNING) return say.rich('step.beginning', { key: <kbd>→</kbd> });
  if (id === replay.end) {
    const wasStopped = trace.findings.some(({ code }) => code.startsWith('limit'));
    return say.text(wasStopped ? 'step.stopped' : 'step.finished', { code: trace.exit });
  }
  const step = trace.steps[id];
  const popped = replay.lanes[step.agent ?? 0].stack.at(id - 1);
  const name = popped && <code>{nameOf(popped, say)}</code>;
  switch (step.op) {
    case 'phase':
      if (step.phase === 'entry' || step.phase === 'before-exit' || step.phase === 'exit') {
        return say.text(`step.phase.${step.phase}`);
      }
      return say.rich('step.phase', { phase: <b>{step.phase}</b> });
    case 'queue':
      return describeQueueing(step, moment, say);
    case 'cancel': {
      const onlyWaits = ['listener', 'handle'].includes(trace.jobs[step.job].kind);
      return say.rich(onlyWaits ? 'step.cancel.waiter' : 'step.cancel', { job: <JobCard id={step.job} /> });
    }
    case 'start':
      return say.rich(trace.jobs[step.job].kind === 'script' ? 'step.start.script' : 'step.start', {
        job: <JobCard id={step.job} />,
      });
    case 'end': {
      const { cpu = 0 } = step;
      const parts = { job: <JobCard id={step.job} />, time: say.duration(Math.round(cpu)) };
      return say.rich(cpu >= 10 && trace.clock === 'live' ? 'step.end.cpu' : 'step.end', parts);
    }
    case 'call':
      return say.rich(step.context === 'function' ? 'step.call' : 'step.call.top', {
        name: <code>{nameOf(step, say)}</code>,
      });
    case 'resume':
      return say.rich('step.resume', { name: <code>{nameOf(step, say)}</code> });
    case 'line': {
      const site = replay.siteAt(id, step.agent ?? 0);
      if (!site) return undefined;
      const [from, to] = markedColumns(site);
      const tokens = sliceTokens(
        linesOf(trace.sources[site[0]])[site[1] - 1] ?? [],
        from,
        Math.min(to, from + CODE_SHOWN),
      );
      const code = (
        <code>
          <Tokens tokens={tokens} />
          {to > from + CODE_SHOWN && ' …'}
        </code>
      );
      return say.rich('step.line', { line: String(site[1]), code });
    }
    case 'return': {
      const { value } = step;
      if (value === undefined || (value as { raw?: string })?.raw === 'undefined')
        return say.rich('step.return', { name });
      const shown = (
        <code>
          <ValueView value={value} />
        </code>
      );
      return say.rich('step.return.value', { name, value: shown });
    }
    case 'await':
      if (!step.rounds) return say.rich('step.await', { name });
      return say.rich(step.rounds === 1 ? 'step.await.round' : 'step.await.rounds', { name, count: step.rounds });
    case 'throw':
    case 'yield':
      return say.rich(`step.${step.op}`, { name });
    case 'fold':
      return say.text(`step.fold.${step.what}`, { count: step.count });
    case 'print':
      if (!plainLine(step.text).trim()) return say.text('step.print.blank');
      return say.rich('step.print', { text: <samp>{shorten(plainLine(step.text).trimEnd(), CODE_SHOWN)}</samp> });
    case 'paint':
      return say.text('step.paint');
    case 'exit':
      return say.rich('step.exit', { name: <b>{agentName(trace, step.agent ?? 0, say)}</b> });
  }
}

export function Narration() {
  const say = useSpeaker();
  const moment = useMoment();
  const { replay, step } = moment;
  const current = replay.trace.steps[step];
  const waited = replay.timeAt(step) - replay.timeAt(step - 1);
  return (
    <section class="narration" aria-live="polite" aria-atomic="true">
      <p class="clock">
        <time>{say.duration(replay.timeAt(step))}</time>
        {replay.busyAgents.length > 1 && <span>{agentName(replay.trace, replay.agentAt(step), say)}</span>}
        {step > 0 && waited >= NOTICEABLE[replay.trace.clock] && (
          <b>{say.text('step.waited', { time: say.duration(waited) })}</b>
        )}
      </p>
      <p class="sentence">{describe(moment, say)}</p>
      {current?.op === 'start' && <p class="gist">{say.note(replay.trace.reasons[current.why])}</p>}
    </section>
  );
}
