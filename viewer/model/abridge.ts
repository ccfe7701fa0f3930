// Leaves out what is true but would bury a newcomer's program: the runtime's own tasks, such as closing a worker's
// inner ports, and most rounds of a long loop.

import type { AgentId, JobId, JobKind, Step, StepId, Trace } from '../trace.ts';
import { countUpTo, entryOf } from './history.ts';
import { foldEarlier } from './rounds.ts';

/** A microtask, timer, frame or input matters to the order even if it runs none of the program's code. */
const KINDS = new Set<JobKind>(['script', 'document', 'network', 'io', 'message', 'close']);

const changesMemory = ({ scopes, set, heap }: Step) => Boolean(scopes || set || heap);

/** The jobs that ran, and did no more than pass work on. Of the handles that one call opens, all but the last to close. */
function findChores({ steps, jobs }: Trace): Set<JobId> {
  const chores = new Set<JobId>();
  const needed = new Set<JobId>();
  const running = new Map<AgentId, JobId[]>();
  const handles = new Map<string, Set<JobId>>();
  for (const step of steps) {
    const stack = entryOf(running, step.agent ?? 0, () => []);
    const isQueueing = step.op === 'queue' && step.queue !== 'microtasks' && step.queue !== 'ticks';
    const isRoutine = isQueueing || step.op === 'cancel' || step.op === 'end';
    if (!isRoutine && stack.length > 0) needed.add(stack[stack.length - 1]);
    if (!('job' in step)) continue;
    const { kind, api, at, by } = jobs[step.job];
    if (changesMemory(step)) needed.add(step.job);
    if (step.op === 'start') stack.push(step.job);
    if (step.op === 'end' && stack.pop() === step.job && KINDS.has(kind)) chores.add(step.job);
    if (kind === 'handle') {
      const open = entryOf(handles, `${by} ${at} ${api}`, () => new Set());
      if (step.op === 'queue') open.add(step.job);
      else if (open.delete(step.job) && open.size > 0) chores.add(step.job);
    } else if (step.op === 'queue' && step.queue === 'outside' && at !== undefined) {
      // The program is waiting for it.
      needed.add(step.job);
    }
  }
  return chores.difference(needed);
}

export interface Abridged {
  trace: Trace;
  /** For each of its steps, that step in the whole trace. */
  origins: StepId[];
}

export function abridge(whole: Trace): Abridged {
  const chores = findChores(whole);
  const isKept = whole.steps.map((step) => !('job' in step && chores.has(step.job)));
  // A phase in which nothing is left goes too, and so does the main thread's end, which is the program's.
  const hasWork = new Map<AgentId, boolean>();
  for (let id = whole.steps.length - 1; id >= 0; id--) {
    const step = whole.steps[id];
    const agent = step.agent ?? 0;
    if (step.op === 'start' && isKept[id]) hasWork.set(agent, true);
    if (step.op === 'phase') {
      isKept[id] = hasWork.get(agent) || changesMemory(step);
      hasWork.set(agent, false);
    }
    if (step.op === 'exit' && agent === 0) isKept[id] = changesMemory(step);
  }

  const steps: Step[] = [];
  const origins: StepId[] = [];
  let droppedTime: number | undefined;
  foldEarlier(whole.steps).forEach((step, id) => {
    if (!step || !isKept[id]) {
      droppedTime = step?.t ?? droppedTime;
      return;
    }
    let kept = droppedTime === undefined ? step : { t: droppedTime, ...step };
    if (kept.op === 'start' && kept.overtook)
      kept = { ...kept, overtook: kept.overtook.filter((job) => !chores.has(job)) };
    droppedTime = undefined;
    steps.push(kept);
    origins.push(id);
  });

  // A job comes after the one that asked for it, so a chain of chores is already resolved by then.
  const jobs = [...whole.jobs];
  jobs.forEach((job, id) => {
    if (job.by !== undefined && chores.has(job.by)) jobs[id] = { ...job, by: jobs[job.by].by };
  });
  const findings = whole.findings.map((finding) =>
    finding.step === undefined ? finding : { ...finding, step: countUpTo(origins, finding.step) - 1 },
  );
  return { trace: { ...whole, steps, jobs, findings }, origins };
}
