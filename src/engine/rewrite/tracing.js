'use strict';
// The pass that makes a program report what it does. A library's source is left alone.

const probes = require('../probes.native');
const { defineProperty, getPrototypeOf } = require('./built_ins.js');
const { hideFrames } = require('./helper_frames.js');
const { findInsertions } = require('./insertions.js');
const { LIVE, ProbeWriter, RUNTIME } = require('./probe_writer.js');

const { caught, enter, iterate, leave, reach, setResult, suspend, unfold, update } = probes;

/** @param {typeof globalThis} global */
function createRuntime(global) {
  defineProperty(global, LIVE, { value: true, writable: true, configurable: true });
  // In case the program deletes every global that it does not know.
  defineProperty(getPrototypeOf(global), LIVE, { value: true });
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
    unfold,
    update,
    /** @type {(value: unknown, frame: number) => unknown} */
    give(value, frame) {
      if (frame) setResult(frame, value);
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
  hideFrames(runtime.give, runtime.leaveWith, runtime.awaits, runtime.yields);
  return runtime;
}

/** @type {{ source: string, kind: import('./parse.js').SourceKind, writer?: ProbeWriter } | undefined} */
let current;

/** @type {import('./rewriter.js').Pass} */
const tracing = {
  runtimeName: RUNTIME,
  createRuntime,
  onlyObserves: true,

  mayApply(source, name, kind) {
    current = { source, kind };
    return probes.beginScript(name ?? '', source, kind === 'eval');
  },

  visit(node, editor) {
    if (!current) return;
    if (node.type === 'Program') current.writer = new ProbeWriter(current.source, current.kind, node, editor);
    current.writer?.visit(node);
  },

  finish(code) {
    current = undefined;
    const spans = findInsertions(code);
    /** @type {number[]} */
    const offsets = [];
    for (let i = 0; i < 2 * spans.length; i++) offsets[i] = i % 2 === 0 ? spans[i >> 1].start : spans[i >> 1].end;
    probes.endScript(offsets);
  },
};

module.exports = { tracing };
