'use strict';

// Uncaught errors: their events, their reports and their stack traces.

const { hooks } = require('../../../engine/hooks');
const { attempt } = require('../../../engine/realms.native');
const { describe } = require('../../../engine/values.native');
const { fireAnEvent } = require('../dom/idl.js');
const { internal } = require('../dom/jsdom.js');
const { withSitePaths } = require('../network/local.js');
const { inScript } = require('../scheduling/tasks.js');
const { formatValue, isError } = require('./format.js');
const { printError } = require('./output.js');
const { page, realmOf } = require('./realm.js');

/** @typedef {import('../../../engine/hooks').SourceLocation} SourceLocation */
/** @typedef {{ filename: string, lineno: number, colno: number }} Position */
/** @typedef {Position & { message: string, text: string }} Report `text` is what to print if nobody handles it */

const ErrorEvent = internal('idl/ErrorEvent');
const OWN_CODE = 'node:internal/';

/** @type {WeakMap<object, SourceLocation>} where the source is faulty, which a syntax error's stack does not say */
const sourceErrors = new WeakMap();
/** @type {Set<object>} windows whose `error` event is being dispatched */
const reporting = new Set();
let failed = false;
/** @type {{ error(report: Report): void, printed(): void } | undefined} in a worker */
let parent;

/**
 * For where the scripts of one file need names of their own. The page and the user see only the URL.
 * @type {(url: string, line: number, column: number) => string}
 */
const inlineScriptName = (url, line, column) => `${url}#gyre-script-${line}-${column}`;

/** @param {string} text */
const withoutScriptNames = (text) => text.replace(/#gyre-script-\d+-\d+/g, '');

/** @param {any} error */
function framesOf(error) {
  const stack = isError(error) ? Object.getOwnPropertyDescriptor(error, 'stack') && error.stack : undefined;
  return typeof stack === 'string' ? stack.split('\n').filter((line) => line.startsWith('    at ')) : [];
}

/**
 * @param {any} window
 * @param {any} error
 * @param {SourceLocation} [thrownAt]
 * @returns {Position}
 */
function positionOf(window, error, thrownAt) {
  const location = sourceErrors.get(error) ?? thrownAt;
  if (location?.[0] && !location[0].startsWith(OWN_CODE)) {
    const [, lineno, start] = realmOf(window).rewriting?.originalLocation(location) ?? location;
    const filename = withoutScriptNames(location[0]);
    // An error of the script as a whole is at its very start, before the padding that puts it in its place.
    const place = lineno === 1 && start === 0 && /#gyre-script-(\d+)-(\d+)$/.exec(location[0]);
    if (place) return { filename, lineno: Number(place[1]) + 1, colno: Number(place[2]) + 1 };
    return { filename, lineno, colno: start + 1 };
  }
  const [, filename = window._document.URL, line = 0, column = 0] =
    /([a-z]+:[^\s]+?):(\d+):(\d+)\)?(?=,|$)/m.exec(framesOf(error).join('\n')) ?? [];
  return { filename, lineno: Number(line), colno: Number(column) };
}

/**
 * @param {any} error
 * @param {(value: unknown) => string} formatOther
 */
function summarize(error, formatOther) {
  try {
    return isError(error) ? Error.prototype.toString.call(error) : formatOther(error);
  } catch {
    return describe(error);
  }
}

/**
 * @param {any} window
 * @param {string} heading
 * @param {unknown} error
 * @param {SourceLocation} [thrownAt]
 */
function describeUncaught(window, heading, error, thrownAt) {
  const { filename, lineno, colno } = positionOf(window, error, thrownAt);
  const position = lineno > 0 ? `${filename}:${lineno}:${colno}` : filename;
  const lines = [
    `${withSitePaths(position)}: ${heading} ${summarize(error, formatValue)}`,
    ...framesOf(error).map(withSitePaths),
  ];
  return lines.join('\n');
}

function noteFailure() {
  failed = true;
  parent?.printed();
}

/**
 * @param {any} window
 * @param {string} text
 */
function printFailure(window, text) {
  page.top = realmOf(window).top;
  printError(text);
  noteFailure();
}

/**
 * Prints the error, and makes the run a failure.
 * @type {(...args: Parameters<typeof describeUncaught>) => void}
 */
const printUncaught = (window, ...rest) => printFailure(window, describeUncaught(window, ...rest));

/**
 * @param {any} window
 * @param {Position & { message: string }} fields
 * @param {unknown} error
 * @param {() => string} describeIt
 */
function announce(window, fields, error, describeIt) {
  if (!reporting.has(window)) {
    reporting.add(window);
    try {
      if (!fireAnEvent('error', window, ErrorEvent, { ...fields, cancelable: true, error })) return;
    } finally {
      reporting.delete(window);
    }
  }
  if (parent === undefined) printFailure(window, describeIt());
  else parent.error({ ...fields, text: describeIt() });
}

/**
 * https://html.spec.whatwg.org/multipage/webappapis.html#report-an-exception
 * @param {any} owner
 * @param {unknown} error
 * @param {SourceLocation} [thrownAt]
 */
function reportError(owner, error, thrownAt) {
  const { window, rewriting } = realmOf(owner);
  rewriting?.restoreError(error);
  const fields = { message: `Uncaught ${summarize(error, String)}`, ...positionOf(window, error, thrownAt) };
  hooks.errorReported?.(error, fields.filename, fields.lineno, fields.colno - 1);
  announce(window, fields, error, () => describeUncaught(window, 'Uncaught', error, thrownAt));
}

/**
 * An error that a worker has not handled goes to its Worker object, and then on as if it were the parent's own.
 * @param {import('./realm.js').Realm} realm
 * @param {object} worker
 * @param {Report} report
 */
function reportFromWorker({ window }, worker, { text, ...fields }) {
  if (!fireAnEvent('error', worker, ErrorEvent, { ...fields, cancelable: true, error: null })) return;
  announce(window, fields, null, () => text);
}

/** @param {typeof parent} listener */
function forwardErrors(listener) {
  parent = listener;
}

/**
 * Calls into the page, and reports what that throws.
 * DEVIATION(chromium): the report comes before the checkpoint.
 * @param {object} window
 * @param {Function} callback
 * @param {unknown} receiver
 * @param {unknown[]} args
 */
function invoke(window, callback, receiver, args) {
  inScript(() => {
    const thrown = attempt(callback, receiver, args);
    if (thrown !== undefined) reportError(window, ...thrown);
  });
}

const hasFailed = () => failed;

hooks.sourceError = (error, location) => {
  if (typeof error === 'object' && error !== null) sourceErrors.set(error, location);
};

// What V8 calls by itself, such as a finalizer, has no `invoke` round it.
hooks.uncaughtError = (error, location) => reportError(undefined, error, location);

hooks.prepareStackTrace = (global, error, callSites) => {
  const realm = realmOf(global);
  // A built-in function has no file, and belongs to whoever called it.
  const ofPage = callSites.filter(
    (site, index) => !(site.getLineNumber() ? site : callSites[index + 1])?.getFileName()?.startsWith(OWN_CODE),
  );
  realm?.rewriting?.restoreError(error);
  const sites = realm?.rewriting?.restoreCallSites(ofPage) ?? ofPage;
  const prepare = /** @type {any} */ (realm?.Error)?.prepareStackTrace;
  if (typeof prepare === 'function') return prepare.call(realm.Error, error, sites);
  return [Error.prototype.toString.call(error), ...sites.map((site) => withoutScriptNames(`${site}`))].join(
    '\n    at ',
  );
};

module.exports = {
  forwardErrors,
  hasFailed,
  inlineScriptName,
  invoke,
  noteFailure,
  printUncaught,
  reportError,
  reportFromWorker,
};
