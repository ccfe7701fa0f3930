'use strict';

// What gyre changes in jsdom's source, where no method can be overridden from outside. `gyre` is the object `host` of
// src/host/browser/dom/jsdom.js. An edit that matches nothing fails the build.

const INTERFACES = /(generated\/idl|whatwg-url\/lib)\/\w+\.js$/;
const DOCUMENT = /\/Document-impl\.js$/;
const FRAME = /\/HTMLFrameElement-impl\.js$/;

/** @type {{ files: RegExp, from: string | RegExp, to: string }[]} */
const EDITS = [
  // A checkpoint follows each call into the page that empties the stack.
  {
    files: /\/EventTarget-impl\.js$/,
    from: 'callback.call(eventImpl.currentTarget, eventImpl);',
    to: 'gyre.invoke(window, callback, eventImpl.currentTarget, [eventImpl]);',
  },
  { files: /idl\/(Function|CustomElementConstructor)\.js$/, from: /Reflect\.(apply|construct)\(/g, to: 'gyre.$1(' },

  // These are the page's microtasks and promises, not jsdom's own.
  {
    files: /\/(mutation-observers|custom-elements)\.js$/,
    from: 'Promise.resolve().then(',
    to: 'gyre.queueMicrotask(',
  },
  { files: /\/CustomElementRegistry-impl\.js$/, from: /\bPromise(?=[.(][r(])/g, to: 'this._globalObject.Promise' },

  // An interface is made when it is first used, by which time the page may have taken its global name.
  { files: /\/Window\.js$/, from: 'installInterfaces(window, ["Window"]);', to: 'gyre.installInterfaces(window);' },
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
    from: /await this(\._parentDocument)?\._queueATask\((?=\s*\(\) => (\{\s|this\._runIframe))/g,
    to: '((steps) => signal.aborted || this._isDestroyed || steps())(',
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

module.exports = { EDITS };
