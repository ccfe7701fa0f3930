// What `gyre explain --format json` writes. docs/trace.md explains it.
// Within a version, fields, ops, kinds and note codes are only ever added. A reader skips what it does not know.

export interface Trace {
  version: 1;
  host: 'node' | 'node10' | 'browser';
  clock: 'virtual' | 'live';
  /** The printed lines of all agents. */
  stdout: string[];
  stderr: string[];
  /** The program's own exit code, or 3 if a limit stopped it. */
  exit: number;
  /** The first is the file that was run. */
  sources: Source[];
  sites: Site[];
  /** One lane each. The first is the main thread. */
  agents: Agent[];
  jobs: Job[];
  /** Each distinct reason, once. */
  reasons: Note[];
  steps: Step[];
  findings: Finding[];
}

/** Indexes into the arrays of a Trace. */
export type SourceId = number;
export type SiteId = number;
export type AgentId = number;
export type JobId = number;
export type ReasonId = number;
export type StepId = number;
/** Numbers that steps introduce. They are unique in the whole trace. */
export type ScopeId = number;
export type ObjectId = number;

export interface Source {
  name: string;
  /** For a page, its markup, in which the sites of inline scripts lie. */
  text: string;
}

/** Lines count from 1, and columns from 0 in UTF-16 units. The end is exclusive. */
export type Site = [source: SourceId, line: number, column: number, endLine: number, endColumn: number];

export interface Agent {
  name: string;
  parent?: AgentId;
}

/** One run of a callback, from when it is asked for. Each round of an interval is a job of its own. */
export interface Job {
  kind: JobKind;
  /** What asked for it, as code: `setTimeout`, `then`, `await`, `readFile`. May be empty. */
  api: string;
  /** The first of the program's functions that it ran, if that has a name. */
  name?: string;
  /** On a page: the type of the first event that reached the program in it. */
  event?: string;
  /** Where it was asked for. */
  at?: SiteId;
  /** The first of the program's code that it ran. */
  callback?: SiteId;
  /** The job that asked for it. */
  by?: JobId;
  /** Of a timer, in milliseconds. */
  delay?: number;
  /** Who has it while it waits in `outside`. */
  holder?: Holder;
}

export type JobKind =
  | 'script'
  | 'tick'
  | 'microtask'
  | 'timer'
  | 'immediate'
  | 'io'
  | 'message'
  | 'close'
  | 'before-exit'
  | 'exit'
  | 'input'
  | 'network'
  | 'document'
  | 'posted'
  | 'continuation'
  | 'frame'
  | 'idle'
  // These two only wait, until they are cancelled. What they cause is a job of another kind.
  | 'listener'
  | 'handle';

export type Holder =
  | 'timers'
  | 'promise'
  | 'thread-pool'
  | 'kernel'
  | 'event-target'
  | 'network-process'
  | 'browser-process'
  | 'compositor'
  | 'other-agent';

export type NodePhase = 'entry' | 'timers' | 'pending' | 'poll' | 'check' | 'close' | 'before-exit' | 'exit';

/** `outside` holds what cannot run yet. */
export type Queue = 'outside' | 'microtasks' | NodeQueue | BrowserQueue;
export type NodeQueue = 'ticks' | 'timers' | 'pending' | 'poll' | 'check' | 'close';
/** Highest priority first. */
export type BrowserQueue = 'input' | 'user-blocking' | 'normal' | 'background' | 'idle';

/** What any step may have. Apply `scopes`, `set` and `heap` first, and then the op. */
export interface StepBase {
  /** Program time in milliseconds. If absent, that of the step before, or 0. */
  t?: number;
  /** If absent, 0. */
  agent?: AgentId;
  /** Where the program is. For `line`, `call` and `resume`, it is the top frame's position from now on. */
  at?: SiteId;
  /** Scopes that come into being. */
  scopes?: Scope[];
  /** Bindings that have a new value. */
  set?: [scope: ScopeId, name: string, value: Value][];
  /** Objects that are new, or that replace the one with their id. */
  heap?: HeapObject[];
}

export type Step = StepBase & Op;

export type Op =
  /** Node's loop enters a phase. One in which nothing of the program's runs is left out. */
  | { op: 'phase'; phase: NodePhase }
  /** The job leaves the queue that it is in, if any, and joins the end of this one. `due` is a program time. */
  | { op: 'queue'; job: JobId; queue: Queue; due?: number }
  /** The job leaves its queue, and will not run. */
  | { op: 'cancel'; job: JobId }
  | Start
  /** `cpu` is the real time that it computed for, in milliseconds. */
  | { op: 'end'; job: JobId; cpu?: number }
  /** Pushes a frame. `resume` pushes one that was suspended. `via` names the library function that made the call. */
  | { op: 'call' | 'resume'; name: string; context: ContextKind; scope: ScopeId; this: Value; via?: string }
  /** A statement is about to run. `scope` is given when the top frame's innermost scope changes. */
  | { op: 'line'; scope?: ScopeId }
  /** These four pop the top frame. `rounds` is how many microtasks the await costs, once its operand is settled. */
  | { op: 'return'; value?: Value }
  | { op: 'throw' }
  | { op: 'await'; value?: Value; rounds?: number }
  | { op: 'yield'; value?: Value }
  /** So many more iterations or calls ran here, and made no `line` or `call` steps. */
  | { op: 'fold'; what: 'iterations' | 'calls'; count: number }
  /** `text` is as it was written, with its line breaks. */
  | { op: 'print'; stream: 'stdout' | 'stderr'; text: string }
  /** The visible text of the page, from now on. */
  | { op: 'paint'; text: string }
  /** The agent has ended. */
  | { op: 'exit' };

/** The job leaves its queue, if it is in one, and runs until its `end`. On a page, microtasks run inside a task. */
export interface Start {
  op: 'start';
  job: JobId;
  /** Why it was next. */
  why: ReasonId;
  /** Whether no delay could change its place among the jobs that wait now. If one could, `unless` says which. */
  guaranteed: boolean;
  unless?: ReasonId;
  /** Some of the waiting jobs that were asked for before it, oldest first. */
  overtook?: JobId[];
  /** How late it is, and why. */
  late?: ReasonId;
}

export type ContextKind = 'global' | 'module' | 'function' | 'eval';

export interface Scope {
  id: ScopeId;
  parent?: ScopeId;
  kind: ContextKind | 'block';
  /** Of the function or file. */
  name?: string;
  /** As they are on creation. Each script adds to the global scope, by giving its id again with more bindings. */
  bindings: [name: string, kind: BindingKind, value: Value][];
}

export type BindingKind = 'var' | 'let' | 'const' | 'function' | 'class' | 'parameter' | 'import';

/** A long string is cut, and ends in an ellipsis. */
export type Value =
  | null
  | boolean
  | number
  | string
  | { ref: ObjectId }
  /** Shown as it is: `undefined`, `NaN`, `1n`, `Symbol(a)`. */
  | { raw: string }
  /** No value: a `let` before its declaration, a getter that was not called, or one that was not recorded. */
  | { none: 'uninitialized' | 'accessor' | 'unknown' };

export interface HeapObject {
  id: ObjectId;
  /** `Object`, `Array`, `Function`, `Promise`, `Proxy` or the name of a class. */
  class: string;
  /** A function's name, a promise's state, an error's message. */
  label?: string;
  /** Own properties, a Map's entries, a Set's values, or a promise's `[[result]]`. */
  entries?: [key: string, value: Value][];
  /** There is more in it than was recorded. */
  more?: true;
}

/** `text` is the English for `code`, with each `{name}` filled in from `params`. src/trace/notes.cc has them all. */
export interface Note {
  code: string;
  /** Numbers and pieces of code, never words. */
  params?: Record<string, string | number>;
  text: string;
}

export interface Finding extends Note {
  at?: SiteId;
  job?: JobId;
  step?: StepId;
}
