// A trace, indexed in one pass so that its state at any step can be looked up.

import type { AgentId, Finding, JobId, Site, SiteId, StepId, Trace } from '../trace.ts';
import { countUpTo, History } from './history.ts';
import { Lane, type Stay } from './lane.ts';
import { Memory } from './memory.ts';

/** The place before the first step. The place after the last is `Replay.end`. */
export const BEGINNING = -1;

export const isFatal = ({ code }: Finding) => /^(syntax-error|uncaught-error|limit)/.test(code);

export interface PrintedLine {
  text: string;
  stream: 'stdout' | 'stderr';
  agent: AgentId;
}

export class Replay {
  readonly trace: Trace;
  readonly end: StepId;
  readonly lanes: Lane[];
  /** Those that run anything. The process that manages tabs does not. */
  readonly busyAgents: AgentId[];
  readonly memory = new Memory();
  readonly times: Float64Array;
  /** By job, the step at which it was asked for, and the one at which it starts. */
  readonly askedAt = new Map<JobId, StepId>();
  readonly startsAt = new Map<JobId, StepId>();
  readonly lines: PrintedLine[] = [];
  /** The step that printed each of `lines`. */
  readonly lineSteps: StepId[] = [];
  readonly #latestSite = new History<SiteId>();
  readonly #starts: StepId[] = [];

  constructor(trace: Trace) {
    this.trace = trace;
    this.end = trace.steps.length;
    const stays = new Map<JobId, Stay>();
    this.lanes = Array.from({ length: Math.max(1, trace.agents.length) }, () => new Lane(trace.jobs, stays));
    this.times = new Float64Array(this.end);
    trace.steps.forEach((step, id) => {
      // Live threads read the clock apart from each other.
      this.times[id] = Math.max(step.t ?? 0, this.times[id - 1] ?? 0);
      this.memory.record(step, id);
      this.lanes[step.agent ?? 0].record(step, id);
      if (step.at !== undefined) this.#latestSite.set(id, step.at);
      if (step.op === 'queue' && !this.askedAt.has(step.job)) this.askedAt.set(step.job, id);
      if (step.op === 'start') {
        this.startsAt.set(step.job, id);
        this.#starts.push(id);
      }
      if (step.op === 'print') {
        for (const text of step.text.replace(/\n$/, '').split('\n')) {
          this.lines.push({ text, stream: step.stream, agent: step.agent ?? 0 });
          this.lineSteps.push(id);
        }
      }
    });
    this.busyAgents = [...this.lanes.keys()].filter((agent) => this.lanes[agent].runs.length > 0);
  }

  /** The code to keep in view when a step has none: that of the latest step that has, or else of the first. */
  siteNear(step: StepId): Site | undefined {
    return this.trace.sites[this.#latestSite.at(step) ?? this.#latestSite.values[0]];
  }

  timeAt(step: StepId): number {
    return this.times[Math.min(step, this.end - 1)] ?? 0;
  }

  agentAt(step: StepId): AgentId {
    return step in this.trace.steps ? (this.trace.steps[step].agent ?? 0) : (this.busyAgents[0] ?? 0);
  }

  nextTask(step: StepId): StepId {
    return this.#starts[countUpTo(this.#starts, step)] ?? this.end;
  }

  previousTask(step: StepId): StepId {
    return this.#starts[countUpTo(this.#starts, step - 1) - 1] ?? BEGINNING;
  }

  /** The code to point at. */
  siteAt(id: StepId, agent: AgentId): Site | undefined {
    const { steps, jobs, sites, findings } = this.trace;
    const lane = this.lanes[agent];
    const step = agent === this.agentAt(id) ? steps[id] : undefined;
    let site = step?.at ?? lane.stack.at(id)?.at;
    if (step?.op === 'start') site = jobs[step.job].callback ?? jobs[step.job].at;
    else if (step?.op === 'queue') site ??= jobs[step.job].at;
    else if (step) site ??= lane.stack.at(id - 1)?.at;
    else if (id === this.end) site ??= findings.findLast(isFatal)?.at;
    return site === undefined ? undefined : sites[site];
  }
}
