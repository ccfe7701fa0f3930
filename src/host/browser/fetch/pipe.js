'use strict';

// The bytes of a body on their way to one reader. Most bodies are read whole, and so never need a stream.

/**
 * @typedef {object} Reader
 * @property {(chunk: Uint8Array) => void} data
 * @property {() => void} end
 * @property {(reason: unknown) => void} fail
 */

class Pipe {
  /** @type {((reader: Reader) => void)[]} what has happened while there was no reader */
  #backlog = [];
  /** @type {Reader | undefined} */
  #reader;
  /** Tells the writer that no more is wanted. */
  cancel = () => {};

  /** @param {Uint8Array} bytes */
  static of(bytes) {
    const pipe = new Pipe();
    if (bytes.length > 0) pipe.data(bytes);
    pipe.end();
    return pipe;
  }

  /** @param {Uint8Array} chunk */
  data(chunk) {
    this.#tell((reader) => reader.data(chunk));
  }

  end() {
    this.#tell((reader) => reader.end());
  }

  /** @param {unknown} reason */
  fail(reason) {
    this.#backlog = [];
    this.#tell((reader) => reader.fail(reason));
  }

  /** @param {Reader} reader */
  connect(reader) {
    this.#reader = reader;
    for (const event of this.#backlog.splice(0)) event(reader);
  }

  tee() {
    const branches = [new Pipe(), new Pipe()];
    const wanted = new Set(branches);
    for (const branch of branches) {
      branch.cancel = () => wanted.delete(branch) && wanted.size === 0 && this.cancel();
    }
    /** @param {(reader: Reader) => void} event */
    const tellBoth = (event) => {
      for (const branch of wanted) event(branch);
    };
    this.connect({
      data: (chunk) => tellBoth((branch) => branch.data(chunk)),
      end: () => tellBoth((branch) => branch.end()),
      fail: (reason) => tellBoth((branch) => branch.fail(reason)),
    });
    return branches;
  }

  /** @param {(reader: Reader) => void} event */
  #tell(event) {
    if (this.#reader) event(this.#reader);
    else this.#backlog.push(event);
  }
}

exports.Pipe = Pipe;
