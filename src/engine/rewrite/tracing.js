'use strict';
// The pass that makes a program report what it does. A library's source is left alone.

const probes = require('../probes.native');
const { hideFrames } = require('./helper_frames.js');
const { findInsertions } = require('./insertions.js');
const { LIVE, ProbeWriter, RUNTIME } = require('./probe_writer.js');
const { rememberFunctions, restoreError } = require('./quoted_functions.js');

const { caught, enter, iterate, leave, reach, setResult, suspend, unfold, update } = probes;

function createRuntime() {
  const runtime = {
    // Whether calls are traced just now.
    on: new Int32Array(probes.recordingFlag()),
    // For scripts and evaluated text, whose variables would be visible.
    locals: { __proto__: null },
    caught,
    enter,
    iterate,
    leave,
    reach,
    restoreError,
    unfold,
    update,
    /** @type {(value: unknown, frame: number) => unknown} */
    give(value, frame) {
      if (frame) setResult(frame, value);
      return value;
    },
    /** @type {(value: unknown, result: { value: unknown }) => unknown} */
    offer(value, result) {
      result.value = value;
      return value;
    },
    /** @type {(value: unknown, frame: number) => unknown} */
    leaveWith(value, frame) {
      if (frame) runtime.leave(frame, value);
      return value;
    },
    /** @type {(value: unknown, frame: number, probe: number) => unknown} */
    awaits(value, frame, probe) {
      if (frame) suspend(probe, frame, value, true);
      return value;
    },
    /** @type {(value: unknown, frame: number, probe: number) => unknown} */
    yields(value, frame, probe) {
      if (frame) suspend(probe, frame, value, false);
      return value;
    },
  };
  hideFrames(runtime.give, runtime.offer, runtime.leaveWith, runtime.awaits, runtime.yields);
  return runtime;
}

/** @type {{ source: string, kind: import('./parse.js').SourceKind, writer?: ProbeWriter, functions?: import('./insertions.js').Span[] } | undefined} */
let current;
// Probes in text evaluated there would ask the program's object for their names. Nothing tells where text comes from.
let hasEvalInWith = false;

/** @type {import('./rewriter.js').Pass} */
const tracing = {
  runtimeName: RUNTIME,
  switchName: LIVE,
  createRuntime,
  onlyObserves: true,

  mayApply(source, name, kind) {
    if (kind === 'eval' && hasEvalInWith) return false;
    current = { source, kind };
    return probes.beginScript(name ?? '', source, kind === 'eval');
  },

  visit(node, editor) {
    if (!current) return;
    if (node.type === 'Program') {
      current.writer = new ProbeWriter(current.source, current.kind, node, editor);
      current.functions = current.writer.functions;
      hasEvalInWith ||= current.writer.hasEvalInWith;
    }
    current.writer?.visit(node);
  },

  finish(code) {
    rememberFunctions(code, current?.functions ?? []);
    current = undefined;
    const spans = findInsertions(code);
    /** @type {number[]} */
    const offsets = [];
    for (let i = 0; i < 2 * spans.length; i++) offsets[i] = i % 2 === 0 ? spans[i >> 1].start : spans[i >> 1].end;
    probes.endScript(offsets);
  },
};

module.exports = { tracing };
