// One agent's stack, queues, phase and page, at every step.

import type {
  ContextKind,
  Holder,
  Job,
  JobId,
  NodePhase,
  Queue,
  ScopeId,
  SiteId,
  Start,
  Step,
  StepId,
  Value,
} from '../trace.ts';
import { entryOf, History } from './history.ts';

/** A stack is its top frame. Frames never change, so the stacks of all steps share what lies below. */
export interface Frame {
  below?: Frame;
  depth: number;
  pushed: StepId;
  name: string;
  context: ContextKind;
  scope: ScopeId;
  this: Value;
  via?: string;
  at?: SiteId;
}

/** A job from its start to its end. On a page, a microtask runs `within` a task. */
export interface Run {
  start: Start;
  /** The one that it came from. */
  queue?: Queue;
  from: StepId;
  to: StepId;
  within?: Run;
  cpu?: number;
}

/** A job's time in one queue. It is gone at the step `to`. */
export interface Stay {
  job: JobId;
  queue: Queue;
  from: StepId;
  to: StepId;
  due?: number;
}

export class Lane {
  readonly stack = new History<Frame | undefined>();
  readonly running = new History<Run | undefined>();
  readonly phase = new History<NodePhase>();
  readonly paint = new History<string>();
  /** The scope of its latest script, which outlives that script's frame. */
  readonly topScope = new History<ScopeId>();
  readonly runs: Run[] = [];
  readonly queues = new Map<Queue, Stay[]>();
  readonly outside = new Map<Holder | 'unknown', Stay[]>();
  begins = Infinity;
  ends = Infinity;
  readonly #jobs: Job[];
  readonly #stays: Map<JobId, Stay>;

  /** @param stays the present stay of each job, shared since one agent can queue a job for another */
  constructor(jobs: Job[], stays: Map<JobId, Stay>) {
    this.#jobs = jobs;
    this.#stays = stays;
  }

  record(step: Step, id: StepId) {
    this.begins = Math.min(this.begins, id);
    const top = this.stack.latest;
    switch (step.op) {
      case 'call':
      case 'resume': {
        const { name, context, scope, via, at } = step;
        const depth = (top?.depth ?? 0) + 1;
        this.stack.set(id, { below: top, depth, pushed: id, name, context, scope, this: step.this, via, at });
        if (context === 'global' || context === 'module') this.topScope.set(id, scope);
        break;
      }
      case 'line':
        if (top) this.stack.set(id, { ...top, at: step.at ?? top.at, scope: step.scope ?? top.scope });
        break;
      case 'fold':
        // It has one if rounds.ts has moved lines into it.
        if (top && 'scope' in step) this.stack.set(id, { ...top, scope: step.scope as ScopeId });
        break;
      case 'return':
      case 'throw':
      case 'await':
      case 'yield':
        this.stack.set(id, top?.below);
        break;
      case 'queue': {
        this.#leaveQueue(step.job, id);
        const stay = { job: step.job, queue: step.queue, from: id, to: Infinity, due: step.due };
        this.#stays.set(step.job, stay);
        if (step.queue === 'outside')
          entryOf(this.outside, this.#jobs[step.job].holder ?? 'unknown', () => []).push(stay);
        else entryOf(this.queues, step.queue, () => []).push(stay);
        break;
      }
      case 'cancel':
        this.#leaveQueue(step.job, id);
        break;
      case 'start': {
        const queue = this.#leaveQueue(step.job, id);
        const run = { start: step, queue, from: id, to: Infinity, within: this.running.latest };
        this.runs.push(run);
        this.running.set(id, run);
        break;
      }
      case 'end': {
        const run = this.running.latest;
        if (run) Object.assign(run, { to: id, cpu: step.cpu });
        this.running.set(id, run?.within);
        break;
      }
      case 'phase':
        this.phase.set(id, step.phase);
        break;
      case 'paint':
        this.paint.set(id, step.text);
        break;
      case 'exit':
        this.ends = id;
        break;
    }
  }

  #leaveQueue(job: JobId, step: StepId) {
    const stay = this.#stays.get(job);
    if (stay) stay.to = step;
    this.#stays.delete(job);
    return stay?.queue;
  }
}

/** The front of a queue, and whatever has joined it at this very step. */
export function waitingAt(stays: Stay[] | undefined, step: StepId, limit: number): { first: Stay[]; count: number } {
  const first: Stay[] = [];
  let count = 0;
  for (const stay of stays ?? []) {
    if (stay.from > step) break;
    if (stay.to > step && (++count <= limit || stay.from === step)) first.push(stay);
  }
  return { first, count };
}
