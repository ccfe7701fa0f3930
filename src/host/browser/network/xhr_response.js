'use strict';

// What an XMLHttpRequest has received, in each of the forms that a page can ask for.

const { interfaceOf } = require('../dom/interfaces.js');
const { internal } = require('../dom/jsdom.js');
const { decodeText } = require('./subresources.js');

const { concatTypedArrays } = internal('living/helpers/binary-data');
const { utf8Decode } = internal('living/helpers/encoding');
const HeaderList = internal('living/fetch/header-list');
const { MIMEType } = internal('whatwg-mimetype');

class XhrResponse {
  headers = new HeaderList();
  size = 0;
  /** @type {Uint8Array[]} */
  #chunks = [];
  /** @type {string | undefined} */
  #text;
  /** @type {unknown} */
  #object;
  #realm;
  #mediaType;

  /**
   * @param {import('../window/realm.js').Realm} realm
   * @param {import('./local.js').Head} head
   * @param {string | undefined} overridingType
   */
  constructor(realm, head, overridingType) {
    this.#realm = realm;
    this.head = head;
    for (const [name, value] of head.headers) this.headers.append(name, value);
    this.#mediaType = MIMEType.parse(overridingType ?? this.headers.get('content-type') ?? 'text/xml');
    this.expectedSize = this.headers.contains('content-encoding') ? 0 : Number(this.headers.get('content-length')) || 0;
  }

  /** @param {Uint8Array} bytes */
  add(bytes) {
    this.#chunks.push(bytes);
    this.size += bytes.length;
    this.#text = undefined;
  }

  text() {
    this.#text ??= decodeText(concatTypedArrays(this.#chunks), this.#mediaType, 'UTF-8');
    return this.#text;
  }

  /** @param {string} type a `responseType` other than "text" */
  object(type) {
    if (this.#object === undefined) this.#object = this.#convert(type);
    return this.#object;
  }

  /** @param {string} type */
  #convert(type) {
    const { window, parseJson } = this.#realm;
    const bytes = concatTypedArrays(this.#chunks);
    if (type === 'arraybuffer') return new this.#realm.Uint8Array(bytes).buffer;
    if (type === 'blob') return new (interfaceOf(window, 'Blob'))([bytes], { type: this.#mediaType?.essence });
    if (type === 'json') {
      try {
        return parseJson(utf8Decode(bytes));
      } catch {
        return null;
      }
    }
    const isHtml = type === 'document' && this.#mediaType?.isHTML();
    if (!isHtml && !this.#mediaType?.isXML()) return null;
    const document = new (interfaceOf(window, 'DOMParser'))().parseFromString(
      this.text(),
      isHtml ? 'text/html' : 'text/xml',
    );
    return document.documentElement?.localName === 'parsererror' ? null : document;
  }
}

exports.XhrResponse = XhrResponse;
