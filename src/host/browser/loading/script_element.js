'use strict';

// The implementation behind <script>, in place of jsdom's, which knows no modules.
// https://html.spec.whatwg.org/multipage/scripting.html#script-processing-model

const { fireAnEvent } = require('../dom/idl.js');
const { internal } = require('../dom/jsdom.js');
const { delayLoadEvent, fetchText } = require('../network/subresources.js');
const { TaskKind, checkpoint, queueTask } = require('../scheduling/tasks.js');
const { invoke } = require('../window/errors.js');
const { realmOf } = require('../window/realm.js');
const { runClassicScript } = require('./classic_script.js');
const { createImportMap } = require('./import_map.js');
const { fetchInlineModule, fetchModule, runModule } = require('./modules.js');

const HTMLElement = internal('living/nodes/HTMLElement-impl').implementation;
const { childTextContent } = internal('living/helpers/text');
const { isShadowRoot } = internal('living/helpers/shadow-dom');
const { serializeURL } = internal('whatwg-url');

const JAVASCRIPT_TYPE = /^((application|text)\/(x-)?(ecma|java)script|text\/(javascript1\.[0-5]|jscript|livescript))$/;

/** @typedef {import('../window/realm.js').Realm} Realm */
/** @typedef {(() => void) | undefined} Result runs the script; there is none if it could not be fetched */
/** @typedef {{ ready: Promise<unknown> | null, execute: () => void }} PendingScript as jsdom's parser takes it */

/** The inserted scripts that are not async run one after another. */
const createOrderedScripts = () => ({ last: Promise.resolve() });

class ScriptElement extends HTMLElement {
  #parserDocument = null;
  #forceAsync = true;
  #alreadyStarted = false;
  /** @type {[line: number, column: number]} set by the parser */
  textStart = [0, 0];

  /** @param {any} document */
  _initializeFromParser(document) {
    this.#parserDocument = document;
    this.#forceAsync = false;
  }

  _markAsAlreadyStarted() {
    this.#alreadyStarted = true;
  }

  _htmlElementPostConnectionSteps() {
    if (this.#parserDocument === null) this._prepare();
  }

  _childrenInsertedSteps() {
    super._childrenInsertedSteps();
    this._htmlElementPostConnectionSteps();
  }

  /**
   * @param {string} name
   * @param {string | null} _oldValue
   * @param {string | null} value
   */
  _htmlElementAttributeChangeSteps(name, _oldValue, value) {
    if (name === 'async' && value !== null) this.#forceAsync = false;
    if (name === 'src' && value !== null) this._htmlElementPostConnectionSteps();
  }

  /** @param {ScriptElement} copy */
  _cloningSteps(copy) {
    copy.#alreadyStarted = this.#alreadyStarted;
  }

  get text() {
    return childTextContent(this);
  }

  set text(text) {
    this.textContent = text;
  }

  get async() {
    return this.#forceAsync || this.#has('async');
  }

  set async(value) {
    this.#forceAsync = false;
    if (value) this.setAttributeNS(null, 'async', '');
    else this.removeAttributeNS(null, 'async');
  }

  /** @returns {PendingScript | undefined} a script that the parser must wait for and run */
  _prepare() {
    if (this.#alreadyStarted) return undefined;
    const document = this._ownerDocument;
    const parserDocument = this.#parserDocument;
    const isParserInserted = parserDocument !== null;
    const type = this.#type();
    if (type === undefined || !this.isConnected || (!this.#has('src') && this.text === '')) {
      this.#parserDocument = null;
      this.#forceAsync ||= isParserInserted;
      return undefined;
    }
    this.#alreadyStarted = true;
    if (!document._defaultView || document._isDestroyed || document._scriptingDisabled) return undefined;
    if ((isParserInserted && parserDocument !== document) || (type === 'classic' && this.#has('nomodule'))) {
      return undefined;
    }

    // Mutation observers hear of what was parsed before the script runs.
    if (isParserInserted) checkpoint();
    const realm = realmOf(document._defaultView);
    if (!this.#has('src') && type !== 'module') {
      const execute = () => this.#execute(document, this.#inlineResult(realm, type));
      if (isParserInserted) return { ready: null, execute };
      execute();
      return undefined;
    }
    const result = this.#fetch(realm, type);
    return result && this.#schedule(realm, result, type === 'module' || this.#has('defer'));
  }

  /** @param {string} name */
  #has(name) {
    return this.hasAttributeNS(null, name);
  }

  #type() {
    const language = this.getAttributeNS(null, 'language');
    const given = this.getAttributeNS(null, 'type') ?? (language ? `text/${language}` : '');
    const type = given.trim().toLowerCase();
    if (given === '' || JAVASCRIPT_TYPE.test(type)) return 'classic';
    return type === 'module' || type === 'importmap' ? type : undefined;
  }

  #inlineSource() {
    return { text: this.text, url: this._ownerDocument.URL, start: this.textStart };
  }

  /**
   * @param {Realm} realm
   * @param {string} type
   * @returns {Result}
   */
  #inlineResult(realm, type) {
    const source = this.#inlineSource();
    if (type === 'classic') return () => this.#runClassic(realm, source);
    const register = () => realm.part(createImportMap).add(source.text, this._ownerDocument.baseURLSerialized());
    return () => invoke(realm.window, register, undefined, []);
  }

  /**
   * @param {Realm} realm
   * @param {string} type
   * @returns {Promise<Result> | undefined}
   */
  #fetch(realm, type) {
    const document = this._ownerDocument;
    /** @param {import('./modules.js').Module | undefined} module */
    const asResult = (module) => module && (() => runModule(realm, module));
    if (!this.#has('src')) return fetchInlineModule(realm, this.#inlineSource()).then(asResult);

    const src = this.getAttributeNS(null, 'src');
    const url = src === '' || type === 'importmap' ? null : document.encodingParseAURL(src);
    if (url === null) {
      queueTask(TaskKind.document, () => fireAnEvent('error', this));
      return undefined;
    }
    if (type === 'module') return fetchModule(realm, serializeURL(url)).then(asResult);
    const encoding = this.getAttributeNS(null, 'charset') ?? document._encoding;
    return fetchText(serializeURL(url), encoding, document._fetchSignal).then(
      (source) => source && (() => this.#runClassic(realm, source)),
    );
  }

  /**
   * @param {Realm} realm
   * @param {Promise<Result>} fetched
   * @param {boolean} isDeferred
   * @returns {PendingScript | undefined}
   */
  #schedule(realm, fetched, isDeferred) {
    const document = this._ownerDocument;
    const isExternal = this.#has('src');
    /** @type {Result} */
    let result;
    const ready = fetched.then((value) => {
      result = value;
    });
    const execute = () => this.#execute(document, result, isExternal);

    if (this.#parserDocument !== null && !this.async) {
      if (!isDeferred) return { ready, execute };
      document._scriptsToExecuteAfterParsing.push({ ready, execute });
      return undefined;
    }
    const stopDelayingLoad = delayLoadEvent(document);
    const ordered = this.async ? undefined : realm.part(createOrderedScripts);
    const done = Promise.all([ready, ordered?.last]).then(execute).finally(stopDelayingLoad);
    if (ordered) ordered.last = done;
    return undefined;
  }

  /**
   * @param {any} document where it was prepared
   * @param {Result} result
   */
  #execute(document, result, isExternal = false) {
    if (document._isDestroyed || document !== this._ownerDocument) return;
    if (isExternal) document._ignoreDestructiveWritesCounter++;
    result?.();
    if (isExternal) document._ignoreDestructiveWritesCounter--;
    if (isExternal || !result) fireAnEvent(result ? 'load' : 'error', this);
  }

  /**
   * @param {Realm} realm
   * @param {import('./classic_script.js').Source} source
   */
  #runClassic(realm, source) {
    const document = this._ownerDocument;
    const outer = document._currentScript;
    document._currentScript = isShadowRoot(this.getRootNode()) ? null : this;
    runClassicScript(realm, source);
    document._currentScript = outer;
  }
}

module.exports = { ScriptElement };
