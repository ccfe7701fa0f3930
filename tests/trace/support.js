'use strict';

const assert = require('node:assert/strict');
const { gyre, project } = require('../support/gyre.js');

const POPS = new Set(['return', 'throw', 'await', 'yield']);

/** The state of each agent as steps are applied. It fails on a step that docs/trace.md does not allow. */
class Replay {
  scopes = new Map();
  heap = new Map();

  constructor(trace) {
    this.trace = trace;
    this.agents = trace.agents.map(() => ({ stack: [], running: [], places: new Map() }));
  }

  apply(step) {
    const agent = this.agents[step.agent ?? 0];
    for (const object of step.heap ?? []) this.heap.set(object.id, object);
    for (const { id, bindings, ...rest } of step.scopes ?? []) {
      if (rest.parent !== undefined) assert.ok(this.scopes.has(rest.parent), 'a scope follows its parent');
      const scope = this.scopes.get(id) ?? { ...rest, values: {} };
      for (const [name, , value] of bindings) scope.values[name] = this.#known(value);
      this.scopes.set(id, scope);
    }
    for (const [id, name, value] of step.set ?? []) this.scopes.get(id).values[name] = this.#known(value);
    for (const { entries = [] } of step.heap ?? []) for (const [, value] of entries) this.#known(value);
    if (step.scope !== undefined) assert.ok(this.scopes.has(step.scope));
    if (step.at !== undefined) assert.ok(this.trace.sources[this.trace.sites[step.at][0]]);

    if (step.op === 'phase') agent.phase = step.phase;
    else if (step.op === 'paint') agent.paint = step.text;
    else if (step.op === 'call' || step.op === 'resume') agent.stack.push({ ...step, this: this.#known(step.this) });
    else if (step.op === 'line')
      Object.assign(agent.stack.at(-1), { at: step.at }, 'scope' in step && { scope: step.scope });
    else if (POPS.has(step.op)) assert.ok(agent.stack.pop(), 'only a frame can be popped');
    else if (step.op === 'end') assert.equal(agent.running.pop(), step.job);
    else if (step.job !== undefined) this.#move(agent, step);
  }

  #move({ places, running }, { op, job, queue, why }) {
    if (op === 'start' && places.get(job) === 'ticks')
      assert.equal([...places].find(([, at]) => at === 'ticks')[0], job);
    places.delete(job);
    if (op === 'queue') places.set(job, queue);
    if (op !== 'start') return;
    assert.ok(this.trace.reasons[why].text);
    running.push(job);
  }

  #known(value) {
    if (value?.ref !== undefined) assert.ok(this.heap.has(value.ref), 'an object is described before it is used');
    return value;
  }

  /** As `setTimeout:3`. */
  label(job) {
    const { api, kind, at } = this.trace.jobs[job];
    return at === undefined ? kind : `${api}:${this.trace.sites[at][1]}`;
  }

  /** A value as plain data. */
  plain(value, depth = 2) {
    if (value?.ref === undefined) return value?.raw ?? (value?.none ? `<${value.none}>` : value);
    const { class: name, label, entries } = this.heap.get(value.ref);
    if (!entries || depth === 0) return label ? `${name} ${label}` : name;
    return Object.fromEntries(entries.map(([key, entry]) => [key, this.plain(entry, depth - 1)]));
  }

  view(step) {
    const { stack, places, running, phase, paint } = this.agents[step.agent ?? 0];
    const chain = [];
    for (let scope = this.scopes.get(stack.at(-1)?.scope); scope; scope = this.scopes.get(scope.parent)) {
      chain.push([
        scope.kind,
        Object.fromEntries(Object.entries(scope.values).map(([name, value]) => [name, this.plain(value)])),
      ]);
    }
    const queues = {};
    for (const [job, queue] of places) queues[queue] = [...(queues[queue] ?? []), this.label(job)];
    const start = this.trace.steps.find(({ op, job }) => op === 'start' && job === running.at(-1));
    return {
      agent: this.trace.agents[step.agent ?? 0].name,
      stack: stack.map(({ name, at }) => `${name}:${this.trace.sites[at][1]}`),
      this: stack.length > 0 ? this.plain(stack.at(-1).this) : undefined,
      via: stack.at(-1)?.via,
      chain,
      queues,
      phase,
      paint,
      job: start && this.label(start.job),
      why: this.trace.reasons[start?.why]?.code,
      unless: this.trace.reasons[start?.unless],
      late: this.trace.reasons[start?.late],
      overtook: start?.overtook?.map((job) => this.label(job)) ?? [],
    };
  }
}

function checkTrace(trace) {
  const replay = new Replay(trace);
  for (const step of trace.steps) replay.apply(step);
}

/** Traces `files`, or one `main.js`. `at(line)` gives the state at the step that prints that line. */
async function explain(t, files, ...args) {
  const all = typeof files === 'string' ? { 'main.js': files } : files;
  const cwd = project(t, all);
  const run = await gyre(['explain', '--format', 'json', ...args, Object.keys(all)[0]], { cwd });
  const trace = JSON.parse(run.stdout);
  checkTrace(trace);
  const at = (line) => {
    const replay = new Replay(trace);
    for (const step of trace.steps) {
      replay.apply(step);
      if (step.op === 'print' && step.text === `${line}\n`) return replay.view(step);
    }
    assert.fail(`'${line}' is not in ${JSON.stringify([...trace.stdout, ...trace.stderr])}`);
  };
  const found = (code) => {
    const finding = trace.findings.find((candidate) => candidate.code === code);
    assert.ok(finding, `${code} is not among ${JSON.stringify(trace.findings)}`);
    return { ...finding.params, line: trace.sites[finding.at]?.[1] };
  };
  return { ...run, cwd, trace, at, found };
}

module.exports = { checkTrace, explain };
