'use strict';

// https://fetch.spec.whatwg.org/#body-mixin

const { Pipe } = require('./pipe.js');
const services = require('./services');

/** @returns {any} */
const streams = () => require('web-streams-polyfill');

/** @param {Uint8Array[]} chunks */
function join(chunks) {
  const bytes = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}

/**
 * @param {any} stream
 * @param {import('./pipe.js').Reader} target
 */
async function readStream(stream, target) {
  try {
    const reader = stream.getReader();
    for (let result = await reader.read(); !result.done; result = await reader.read()) {
      if (result.value?.[Symbol.toStringTag] !== 'Uint8Array') throw new TypeError('A chunk is not a Uint8Array.');
      target.data(result.value);
    }
    target.end();
  } catch (reason) {
    target.fail(reason);
  }
}

/** Comes from a pipe until the page asks for its stream. */
class Body {
  /** @type {Pipe | undefined} */
  #pipe;
  /** @type {any} */
  #stream;
  #isTaken = false;

  /** @param {any} source a Pipe or a ReadableStream */
  constructor(source) {
    if (source instanceof Pipe) this.#pipe = source;
    else this.#stream = source;
  }

  /**
   * Also gives `headers` the body's media type, unless they have one.
   * @param {any} value
   * @param {any} headers
   */
  static from(value, headers) {
    if (value[Symbol.toStringTag] === 'ReadableStream') return new Body(value).#checkUsable();
    const { bytes, type } = services.extractBody(value);
    if (type && !headers.has('content-type')) headers.set('content-type', type);
    return new Body(Pipe.of(bytes));
  }

  get isUsed() {
    // The polyfill's own flag. The standard gives scripts no way to ask.
    return this.#isTaken || this.#stream?._disturbed === true;
  }

  get stream() {
    if (this.#stream) return this.#stream;
    const pipe = this.#isTaken ? Pipe.of(new Uint8Array()) : /** @type {Pipe} */ (this.#pipe);
    this.#stream = new (streams().ReadableStream)({
      type: 'bytes',
      start: (/** @type {any} */ controller) =>
        pipe.connect({
          data: (chunk) => controller.enqueue(new Uint8Array(chunk)),
          end() {
            controller.close();
            controller.byobRequest?.respond(0);
          },
          fail: (reason) => controller.error(reason),
        }),
      cancel() {
        pipe.connect(new Pipe());
        pipe.cancel();
      },
    });
    if (this.#isTaken) this.#stream.getReader();
    return this.#stream;
  }

  clone() {
    this.#checkUsable();
    const [kept, copy] = (this.#stream ?? this.#pipe).tee();
    if (this.#stream) this.#stream = kept;
    else this.#pipe = kept;
    return new Body(copy);
  }

  /** Uses this body up, for another with the same bytes. */
  move() {
    this.#checkUsable().#isTaken = true;
    return new Body(this.#stream ?? this.#pipe);
  }

  /**
   * @param {(bytes: Uint8Array<ArrayBuffer>) => void} done
   * @param {(reason: unknown) => void} fail
   */
  readAll(done, fail) {
    this.#checkUsable().#isTaken = true;
    /** @type {Uint8Array[]} */
    const chunks = [];
    /** @type {import('./pipe.js').Reader} */
    const reader = { data: (chunk) => chunks.push(chunk), end: () => done(join(chunks)), fail };
    if (this.#stream) readStream(this.#stream, reader);
    else this.#pipe?.connect(reader);
  }

  #checkUsable() {
    if (this.isUsed || this.#stream?.locked) throw new TypeError('The body stream is already read or locked.');
    return this;
  }
}

/** @type {WeakMap<object, Body | null>} by Request or Response */
const bodies = new WeakMap();

/**
 * @param {object} owner
 * @param {(bytes: Uint8Array<ArrayBuffer>) => unknown} convert
 */
function consume(owner, convert) {
  return new services.Promise((resolve, reject) => {
    /** @param {Uint8Array<ArrayBuffer>} bytes */
    function settle(bytes) {
      try {
        resolve(convert(bytes));
      } catch (error) {
        reject(error);
      }
    }
    const body = bodies.get(owner);
    if (body) body.readAll((bytes) => services.queueNetworkTask(() => settle(bytes)), reject);
    else settle(new Uint8Array());
  });
}

/**
 * @param {Uint8Array} bytes
 * @param {string} type
 */
function toFormData(bytes, type) {
  if (/^multipart\/form-data/i.test(type)) throw services.unsupported('Reading a multipart body');
  if (!/^application\/x-www-form-urlencoded/i.test(type)) throw new TypeError('The body is not form data.');
  const form = new (services.interfaceNamed('FormData'))();
  for (const [name, value] of new (services.interfaceNamed('URLSearchParams'))(services.utf8Decode(bytes))) {
    form.append(name, value);
  }
  return form;
}

/** @type {ThisType<any> & object} */
const BODY_MEMBERS = {
  get body() {
    return bodies.get(this)?.stream ?? null;
  },
  get bodyUsed() {
    return bodies.get(this)?.isUsed ?? false;
  },
  arrayBuffer() {
    return consume(this, (bytes) => bytes.buffer);
  },
  blob() {
    const type = this.headers.get('content-type')?.split(';')[0] ?? '';
    return consume(this, (bytes) => new (services.interfaceNamed('Blob'))([bytes], { type }));
  },
  bytes() {
    return consume(this, (bytes) => bytes);
  },
  formData() {
    return consume(this, (bytes) => toFormData(bytes, this.headers.get('content-type') ?? ''));
  },
  json() {
    return consume(this, (bytes) => services.parseJson(services.utf8Decode(bytes)));
  },
  text() {
    return consume(this, services.utf8Decode);
  },
};

/**
 * Gives Request or Response the members of a body, and a getter for each field.
 * @param {Function} Interface
 * @param {WeakMap<object, any>} fields by instance
 * @param {string[]} names
 */
function completeInterface({ name, prototype }, fields, names) {
  Object.defineProperties(prototype, Object.getOwnPropertyDescriptors(BODY_MEMBERS));
  Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
  for (const field of names) {
    Object.defineProperty(prototype, field, {
      enumerable: true,
      configurable: true,
      get() {
        return fields.get(this)[field];
      },
    });
  }
}

exports.Body = Body;
exports.bodies = bodies;
exports.completeInterface = completeInterface;
