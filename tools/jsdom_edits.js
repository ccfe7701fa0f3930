'use strict';

// What gyre changes in jsdom's source, where no method can be overridden from outside. `gyre` is the object `host` of
// src/host/browser/dom/jsdom.js. An edit that matches nothing fails the build.

const INTERFACES = /(generated\/idl|whatwg-url\/lib)\/\w+\.js$/;
const ABORT_SIGNAL = /\/AbortSignal-impl\.js$/;
const DOCUMENT = /\/Document-impl\.js$/;
const PARSERS = /\/parser\/index\.js$/;
const HANDLERS = /\/create-event-accessor\.js$/;
const FORM = /\/HTMLFormElement-impl\.js$/;
const FORM_PROXY = /idl\/HTMLFormElement\.js$/;
const WINDOW = /\/Window\.js$/;
const FRAME = /\/HTMLFrameElement-impl\.js$/;

const STATE_PREFIX = '_gyre';
const WINDOW_STATE = `commonForOrigin currentEvent currentOriginData customElementRegistry document eventHandlers
  finishRenderingUpdate frameElement getEventHandlerFor getEventHandlerTarget initGlobalEvents length localStorage origin
  parent renderingScheduler requestFocusFixup selection sessionHistory sessionStorage setEventHandlerFor settings top`;
const STATE_NAME = new RegExp(`(?<![\\w$"'])_(${WINDOW_STATE.split(/\s+/).join('|')})(?![\\w$])`, 'g');

/**
 * jsdom keeps a window's state in properties such as `_document`, which a page's own `var` would overwrite. They are
 * renamed alike in jsdom and in the glue. Strings, such as the link target "_top", stay.
 */
const renameWindowState = (source) => source.replace(STATE_NAME, `${STATE_PREFIX}$&`);

/** Moves `const NAME = require(...)` to where the name is used. */
function loadedOnFirstUse(files, name, specifier) {
  return [
    { files, from: `const ${name} = require("${specifier}");`, to: '' },
    { files, from: new RegExp(`\\b${name}(?=[.(])`, 'g'), to: `(require("${specifier}"))` },
  ];
}

const note = (milestone) => `gyre.noteMilestone(this, "${milestone}");`;

/** @type {{ files: RegExp, from: string | RegExp, to: string }[]} */
const EDITS = [
  // A checkpoint follows each call into the page that empties the stack.
  {
    files: /\/EventTarget-impl\.js$/,
    from: 'callback.call(eventImpl.currentTarget, eventImpl);',
    to: 'gyre.invoke(window, callback, eventImpl.currentTarget, [eventImpl]);',
  },
  {
    files: /\/EventTarget-impl\.js$/,
    from: 'const window = target._globalObject;',
    to: 'const window = gyre.windowOfListener(callback, target._globalObject);',
  },
  {
    files: HANDLERS,
    from: 'listener.objectReference = listener;',
    to: '$& listener.handler = () => target._getEventHandlerFor(eventName)?.value;',
  },
  { files: /idl\/(Function|CustomElementConstructor)\.js$/, from: /Reflect\.(apply|construct)\(/g, to: 'gyre.$1(' },

  // These are the page's microtasks and promises, not jsdom's own.
  {
    files: /\/(mutation-observers|custom-elements)\.js$/,
    from: 'Promise.resolve().then(',
    to: 'gyre.queueMicrotask(',
  },
  { files: /\/CustomElementRegistry-impl\.js$/, from: /\bPromise(?=[.(][r(])/g, to: 'this._globalObject.Promise' },
  {
    files: /\/mutation-observers\.js$/,
    from: 'records.map(',
    to: 'gyre.mapForPage(mo._callback.objectReference, records, ',
  },
  { files: ABORT_SIGNAL, from: 'globalObject.setTimeout(', to: 'gyre.queueTaskIn(globalObject, ' },

  // Going to a fragment fires `popstate` at once, and only `hashchange` in a task.
  {
    files: /\/SessionHistory\.js$/,
    from: 'document._queueATask(fireEvents);',
    to: `this._fireEvents(stateChanged, false, state);
      if (hashChanged) document._queueATask(() => this._fireEvents(false, true, state, oldURL, newURL));`,
  },

  // A link navigates within its click, and the history holds copies of states.
  {
    files: /\/HTMLHyperlinkElementUtils-impl\.js$/,
    from: /target\._document\._queueATask\(\(\) => \{\s*(navigate\(.*)\s*\}\);/g,
    to: '$1',
  },
  {
    files: /\/History-impl\.js$/,
    from: '// TODO structured clone data',
    to: 'data = gyre.clone(this._window, data);',
  },
  { files: /\/History-impl\.js$/, from: '_state = data;', to: '_state = gyre.clone(this._window, data);' },
  {
    files: /\/SessionHistory\.js$/,
    from: 'specifiedEntry.stateObject;',
    to: 'gyre.clone(this._window, specifiedEntry.stateObject ?? null);',
  },

  // An event handler attribute is compiled at its place in the file.
  {
    files: HANDLERS,
    from: /(?<=if \(value\.body !== undefined\) \{)[\s\S]*handler\.value = fn;/g,
    to: 'handler.value = null; handler.value = gyre.compileHandler(target, event, value);',
  },
  { files: /\/GlobalEventHandlers-impl\.js$/, from: '{ body: value }', to: '{ body: value, start: this.tagEnd }' },
  // It is kept in a document with no window too, such as a template's, since the element may move to one that has.
  { files: /\/GlobalEventHandlers-impl\.js$/, from: /(?<=if \()!window \|\| .*"dangerously"/g, to: 'false' },

  // Forms: fields as properties, submission, and the `formdata` event.
  {
    files: FORM_PROXY,
    from: /return Reflect\.get\(target, P, receiver\);(?=\s*\}\s*has\()/g,
    to: 'const field = gyre.namedField(impl, P); if (field) return field; $&',
  },
  {
    files: FORM_PROXY,
    from: /return Reflect\.getOwnPropertyDescriptor\(target, P\);(?=\s*\}\s*set\()/g,
    to: 'const value = gyre.namedField(impl, P); if (value) return { value, configurable: true }; $&',
  },
  { files: FORM, from: /notImplementedMethod\(.*"submit"\)/g, to: 'if (!gyre.submitForm(this, null)) $&' },
  { files: FORM, from: /notImplementedMethod\(.*"requestSubmit"\)/g, to: 'if (!gyre.submitForm(this, submitter)) $&' },
  { files: /\/FormData-impl\.js$/, from: '= constructTheEntryList(form, submitter);', to: '$& this.form = form;' },

  // Focus: `autofocus`, and the `change` that ends a user's edit.
  {
    files: /\/Node-impl\.js$/,
    from: 'inclusiveDescendant._htmlElementInsertionSteps?.();',
    to: '$& gyre.offerAutofocus(inclusiveDescendant);',
  },
  { files: /\/focusing\.js$/, from: 'exports.fireFocusEventWithTargetAdjustment("blur"', to: 'gyre.commitEdit(); $&' },

  { files: /\/HTMLLinkElement-impl\.js$/, from: '["stylesheet"]', to: '["modulepreload", "preload", "stylesheet"]' },

  // It adds up all items for each new one. A running bound puts that off until the quota is near.
  {
    files: /\/Storage-impl\.js$/,
    from: /for \(const \[curKey, curValue\] of this._items\) \{.*?(?=if \(itemsTotalLength >)/gs,
    to: `const bound = (this._items.lengthAtMost ?? Infinity) + itemsTotalLength;
      if (bound <= this._quota) itemsTotalLength = bound;
      else $&
      this._items.lengthAtMost = itemsTotalLength > this._quota ? Infinity : itemsTotalLength;`,
  },

  // The one computed name that renameWindowState cannot see.
  { files: /\/Storage-impl\.js$/, from: 'target["_" + ', to: `target["${STATE_PREFIX}_" + ` },

  // Pages print these messages.
  { files: ABORT_SIGNAL, from: 'The operation was aborted.', to: 'signal is aborted without reason' },
  { files: ABORT_SIGNAL, from: 'The operation timed out.', to: 'signal timed out' },

  // A worker's global object starts as a window, and then loses these.
  {
    files: /\/Window\.js$/,
    from: /(?<=(window|document|location|top): \{ configurable: )false/g,
    to: 'settings.isWorker',
  },
  { files: /\/create-event-accessor\.js$/, from: '.constructor.name === "Window"', to: ' === event._globalObject' },

  // An interface is made when it is first used, by which time the page may have taken its global name.
  { files: WINDOW, from: 'installInterfaces(window, ["Window"]);', to: 'gyre.installInterfaces(window);' },
  { files: INTERFACES, from: 'extends globalObject.', to: 'extends ctorRegistry.' },
  {
    files: INTERFACES,
    from: 'Object.defineProperty(globalObject, ',
    to: 'Object.defineProperty(globalObject[$$webidl2js.ctorRegistrySymbol], ',
  },
  {
    files: /whatwg-url\/index\.js$/,
    from: '= sharedGlobalObject.',
    to: '= sharedGlobalObject[Symbol.for("[webidl2js] constructor registry")].',
  },

  // Few pages need these tables, and every page would pay for restoring them from the snapshot.
  ...loadedOnFirstUse(/\/url-miscellaneous\.js$/, 'tr46', 'tr46'),
  ...loadedOnFirstUse(/\/match\/selector\.js$/, 'languageHelpers', '../parse/language.js'),
  ...loadedOnFirstUse(/\/HTMLInputElement-impl\.js$/, 'Decimal', 'decimal.js'),
  { files: PARSERS, from: 'xmlParser.XMLDocumentParser', to: 'function (...args) { return new $&(...args); }' },
  ...loadedOnFirstUse(PARSERS, 'xmlParser', './xml'),
  { files: DOCUMENT, from: 'const { CookieJar } = require("tough-cookie");', to: '' },
  { files: DOCUMENT, from: 'new CookieJar(null, { looseMode: true })', to: 'new gyre.CookieJar()' },

  // The structured clone must be able to tell a DOM object from a plain one.
  {
    files: /\/webidl2js-internals\.js$/,
    from: 'return new WrapperData(wrapper, ',
    to: 'return new WrapperData(gyre.brand(wrapper), ',
  },

  // Chromium ends parsing in a task of its own, and goes on to `load` in the same task unless something is loading.
  {
    files: DOCUMENT,
    from: /(?<=async #finishParsing\(signal\) \{)/g,
    to: ' if (!this.#parsingSession.scriptCreated) await this._queueATask(() => {});',
  },
  {
    files: DOCUMENT,
    from: /await this\._queueATask\((?=\s*\(\) => \{\s)/g,
    to: '((steps) => signal.aborted || this._isDestroyed || steps())(',
  },
  // A frame's element gets `load` between the `load` and the `pageshow` of its window.
  { files: DOCUMENT, from: /await this\._parentDocument\._queueATask\(.*/g, to: '' },
  {
    files: DOCUMENT,
    from: 'if (!this._pageShowingFlag) {',
    to: 'if (this._parentDocument !== null) this._runIframeLoadEventSteps(); $&',
  },

  // A frame keeps the identity of its window when it loads another document.
  {
    files: FRAME,
    from: 'window.destroyWindow(frame._contentDocument._defaultView);',
    to: 'gyre.reuseGlobal(frame._contentDocument._defaultView); $&',
  },
  { files: /\/window-properties\.js$/, from: /exports\.create = .*/g, to: '$& trackers.delete(window);' },

  // `location` and links navigate a frame too, and `beforeunload` comes first.
  {
    files: /\/navigation\.js$/,
    from: 'navigateFetch(window);',
    to: 'if (window._frameElement) gyre.navigateFrame(window, newURL); else $&',
  },
  { files: FRAME, from: 'loadFrame(this);', to: 'if (gyre.mayLeave(this)) $&' },
  { files: FRAME, from: 'get contentDocument() {', to: 'load(url) { loadFrame(this, false, url); } $&' },
  { files: FRAME, from: 'initialInsertion = false', to: '$&, destination' },
  { files: FRAME, from: 'const serializedURL = serializeURL(url);', to: 'url = destination ?? url; $&' },

  // The times in `performance.timing`.
  { files: DOCUMENT, from: 'this.readyState = "interactive";', to: `${note('domInteractive')} $&` },
  { files: DOCUMENT, from: 'this.readyState = "complete";', to: `${note('domComplete')} $&` },
  {
    files: DOCUMENT,
    from: /fireAnEvent\("DOMContentLoaded".*/g,
    to: `${note('domContentLoadedEventStart')} $& ${note('domContentLoadedEventEnd')}`,
  },
  {
    files: DOCUMENT,
    from: /fireAnEvent\("load", this\._defaultView.*/g,
    to: `${note('loadEventStart')} $& ${note('loadEventEnd')}`,
  },

  // Fake timers replace `performance`.
  {
    files: WINDOW,
    from: '// [Replaceable]:',
    to: 'performance: makeReplaceablePropertyDescriptor("performance", window),',
  },
  // A window's attributes belong to windows alone.
  {
    files: WINDOW,
    from: /^ {4}(get \w+\(\)|set\(value\)) \{/gm,
    to: '$& if (this !== window && this != null && !isWindow(this)) throw new window.TypeError("Illegal invocation");',
  },

  // <iframe srcdoc>
  { files: /\/navigation\.js$/, from: 'url.path === "blank"', to: '(url.path === "blank" || url.path === "srcdoc")' },
  {
    files: FRAME,
    from: 'if (srcAttribute === "") {',
    to: 'if (frame.hasAttributeNS(null, "srcdoc")) url = parseURL("about:srcdoc"); else $&',
  },
  { files: FRAME, from: 'isAboutBlank = matchesAboutBlank(url)', to: '$& && url.path === "blank"' },
  { files: FRAME, from: 'aboutBaseURL: isAboutBlank', to: 'aboutBaseURL: matchesAboutBlank(url)' },
  { files: FRAME, from: 'localName === "src"', to: '$& || localName === "srcdoc"' },

  // An event's time is on the clock of performance.now(), not of Date.
  { files: /\/Event-impl\.js$/, from: 'timeStamp = Date.now()', to: 'timeStamp = gyre.timeIn(globalObject)' },
  // The constructor is not on the stack when the DOM itself throws, and then V8 would keep no frame at all.
  { files: /\/DOMException-impl\.js$/, from: '(wrapper, wrapper.constructor)', to: '(wrapper)' },
  // A click on a label also focuses its control.
  { files: /\/HTMLLabelElement-impl\.js$/, from: 'sendClickToAssociatedNode(node);', to: 'node.focus(); $&' },
  { files: /\/window\/environment\.js$/, from: 'width: 1024, height: 768', to: 'width: 1280, height: 720' },
  // It copies a string through a Buffer only to let go of a longer one.
  { files: /css\/utils\/string\.js$/, from: /(?<=function copyString\(value\) \{)/g, to: ' return value;' },
];

module.exports = { EDITS, renameWindowState };
