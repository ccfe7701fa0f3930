'use strict';

// https://html.spec.whatwg.org/multipage/webappapis.html#getting-the-current-value-of-the-event-handler

const { wrapperForImpl } = require('../dom/idl.js');
const { internal } = require('../dom/jsdom.js');
const { reportError } = require('../window/errors.js');
const { realmOf } = require('../window/realm.js');
const { prepareSource } = require('./classic_script.js');

const BeforeUnloadHandler = internal('idl/OnBeforeUnloadEventHandlerNonNull');
const ErrorHandler = internal('idl/OnErrorEventHandlerNonNull');
const Handler = internal('idl/EventHandlerNonNull');

/**
 * Gives null after a syntax error.
 * @param {any} target an element, or a window
 * @param {string} type
 * @param {{ body: string, start?: [number, number] }} attribute Chromium counts from the end of the start tag
 */
function compileHandler(target, type, { body, start: [line, column] = [0, 0] }) {
  const isWindow = target.window === target;
  const document = isWindow ? target._document : target._ownerDocument;
  if (document._defaultView === null) return null;
  const realm = realmOf(document._defaultView);
  /** @type {typeof import('../../../engine/scripts.native')} */
  const { compileFunction, compileScript, runScript } = realm.load('engine/scripts.native');
  const takesError = isWindow && type === 'error';
  const scopes = isWindow ? [] : [document, target.form, target].filter(Boolean).map((it) => wrapperForImpl(it));
  // V8's own scope objects cannot be proxies, which documents and forms are.
  const withScopes = scopes.map((_, index) => `with (this[${index}]) `).join('');
  const parameters = takesError ? 'event, source, lineno, colno, error' : 'event';
  const head = `(function () { ${withScopes}return function on${type}(${parameters}) {`;
  try {
    // The body must be valid alone, too.
    compileFunction(body, [document.URL, line, column, undefined], [], []);
    const [script] = compileScript(
      ...prepareSource(realm, { head, text: `${body}\n}; })`, url: document.URL, start: [line, column] }, 'script'),
    );
    const kind = takesError ? ErrorHandler : type === 'beforeunload' ? BeforeUnloadHandler : Handler;
    return kind.convert(realm.window, /** @type {Function} */ (runScript(script)).call(scopes));
  } catch (error) {
    reportError(realm.window, error);
    return null;
  }
}

module.exports = { compileHandler };
