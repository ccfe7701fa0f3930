'use strict';

const { defineProperty, hasOwn, indexOf, lastIndexOf, mapGet, slice } = require('./built_ins.js');
const { isHelperFrame } = require('./helper_frames.js');

/**
 * The part of V8's CallSite that is used here. Its columns count from 1.
 * @typedef {object} CallSite
 * @property {() => string | null | undefined} getFileName
 * @property {() => string | null} getFunctionName
 * @property {() => number | null} getLineNumber
 * @property {() => number | null} getColumnNumber
 * @property {() => number | null} getEnclosingLineNumber
 * @property {() => number | null} getEnclosingColumnNumber
 * @property {() => number} getPosition
 * @property {() => string | undefined} getEvalOrigin
 * @property {() => boolean} isEval
 * @property {() => string} getScriptHash
 * @property {() => string} toString
 */
/** @typedef {InstanceType<typeof import('./position_map.js').PositionMap>} PositionMap */
/** @typedef {Map<string, PositionMap>} PositionMaps */

/**
 * Corrects the call sites in place, so that they remain V8's own objects with all their other methods.
 * @template {CallSite} T
 * @param {T[]} callSites
 * @param {PositionMaps} maps By file name, or by the hash of evaluated text.
 * @returns {T[]} Those that do not belong to helpers.
 */
function restoreCallSites(callSites, maps) {
  /** @type {T[]} */
  const restored = [];
  for (let i = 0; i < callSites.length; i++) {
    const site = callSites[i];
    if (isHelperFrame(site)) continue;
    restored[restored.length] = site;
    const isAlreadyRestored = hasOwn(site, 'toString');
    if (isAlreadyRestored) continue;
    const map = mapGet(maps, site.isEval() ? site.getScriptHash() : (site.getFileName() ?? ''));
    if (map) restorePosition(site, map);
    restoreEvalOrigin(site, maps);
  }
  return restored;
}

/**
 * @param {CallSite} site
 * @param {PositionMap} map
 */
function restorePosition(site, map) {
  const line = site.getLineNumber();
  const column = site.getColumnNumber();
  const written = writtenColumn(map, line, column);
  answer(site, 'toString', replaceLast(site.toString(), `:${line}:${column}`, `:${line}:${written}`));
  answer(site, 'getColumnNumber', written);
  answer(site, 'getPosition', map.offset(site.getPosition()));
  const enclosingColumn = writtenColumn(map, site.getEnclosingLineNumber(), site.getEnclosingColumnNumber());
  answer(site, 'getEnclosingColumnNumber', enclosingColumn);
}

/**
 * An origin reads `eval at f (FILE:LINE:COLUMN)`, inside one more `eval at g (...)` for each nested eval.
 * @param {CallSite} site
 * @param {PositionMaps} maps
 */
function restoreEvalOrigin(site, maps) {
  const origin = site.getEvalOrigin();
  if (!origin) return;
  const columnColon = lastIndexOf(origin, ':');
  const lineColon = lastIndexOf(origin, ':', columnColon - 1);
  const columnEnd = indexOf(origin, ')', columnColon);
  // File and function names can hold parentheses too, so any of them may be the one before the file name.
  for (let open = indexOf(origin, '('); open !== -1 && open < lineColon; open = indexOf(origin, '(', open + 1)) {
    const map = mapGet(maps, slice(origin, open + 1, lineColon));
    if (!map) continue;
    const line = +slice(origin, lineColon + 1, columnColon);
    const column = writtenColumn(map, line, +slice(origin, columnColon + 1, columnEnd));
    const written = `${slice(origin, 0, columnColon)}:${column}${slice(origin, columnEnd)}`;
    answer(site, 'toString', replaceLast(site.toString(), origin, written));
    answer(site, 'getEvalOrigin', written);
    return;
  }
}

/**
 * @param {PositionMap} map
 * @param {number | null} line
 * @param {number | null} column
 */
function writtenColumn(map, line, column) {
  return line && column ? map.column(line, column - 1) + 1 : column;
}

/**
 * Shadows a method with a fixed result. Assignment would fail, as CallSite's methods are read-only.
 * @param {CallSite} site
 * @param {keyof CallSite} method
 * @param {unknown} result
 */
function answer(site, method, result) {
  const descriptor = { __proto__: null, value: () => result, configurable: true };
  defineProperty(site, method, descriptor);
}

/**
 * @param {string} text
 * @param {string} part
 * @param {string} replacement
 */
function replaceLast(text, part, replacement) {
  const start = lastIndexOf(text, part);
  return start === -1 ? text : slice(text, 0, start) + replacement + slice(text, start + part.length);
}

module.exports = { restoreCallSites };
