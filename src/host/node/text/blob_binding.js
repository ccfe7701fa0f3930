'use strict';

const { markOwn } = require('../messaging/own_objects.js');

const [FAILED, ENDED, CONTINUES] = [-1, 0, 1];
const FILE_CHUNK = 256 * 1024;

/** @type {import('../messaging/own_objects.js').Manner} */
const CLONING = { kind: 'BlobData', describe: ({ parts }) => parts, isSharedInThread: true };

class BlobData {
  /** @param {(Uint8Array | import('../fs/file_part.js').FilePart)[]} parts which nobody changes afterwards */
  constructor(parts) {
    this.parts = parts;
    markOwn(this, CLONING);
  }

  /**
   * @param {number} start
   * @param {number} end
   */
  slice(start, end) {
    let offset = 0;
    const cut = this.parts.map((part) => {
      const kept = part.subarray(Math.max(start - offset, 0), Math.max(end - offset, 0));
      offset += part.length;
      return kept;
    });
    return new BlobData(cut.filter((part) => part.length > 0));
  }

  getReader() {
    const parts = this.parts.toReversed();
    return {
      /** @param {(status: number, chunk?: ArrayBuffer) => void} receive */
      pull(receive) {
        const part = parts.pop();
        if (part === undefined) return receive(ENDED);
        if (part instanceof Uint8Array) return receive(CONTINUES, part.slice().buffer);
        if (part.length > FILE_CHUNK) parts.push(part.subarray(FILE_CHUNK, part.length));
        part
          .subarray(0, FILE_CHUNK)
          .read()
          .then(
            (chunk) => receive(CONTINUES, chunk),
            () => receive(FAILED),
          );
      },
      // A pull is always answered with data or an end.
      setWakeup() {},
    };
  }
}

/** @type {Map<string, unknown[]>} */
const objectUrls = new Map();

module.exports = {
  /** @param {string} path */
  createBlobFromFilePath(path) {
    const part = require('../fs/file_part.js').FilePart.whole(path);
    return [new BlobData([part]), part.length];
  },

  /** @param {(BlobData | ArrayBufferView | ArrayBuffer)[]} sources */
  createBlob: (sources) =>
    new BlobData(
      sources.flatMap((source) => {
        if (source instanceof BlobData) return source.parts;
        return [
          (ArrayBuffer.isView(source)
            ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
            : new Uint8Array(source)
          ).slice(),
        ];
      }),
    ),

  /** @param {ArrayBuffer[]} chunks */
  concat(chunks) {
    const whole = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.byteLength, 0));
    let offset = 0;
    for (const chunk of chunks) {
      whole.set(new Uint8Array(chunk), offset);
      offset += chunk.byteLength;
    }
    return whole.buffer;
  },

  /** @type {(id: string, ...blob: unknown[]) => unknown} */
  storeDataObject: (id, ...blob) => objectUrls.set(id, blob),
  /** @param {string} id */
  getDataObject: (id) => objectUrls.get(id),
  /** @param {string} href */
  revokeObjectURL: (href) => objectUrls.delete(href.replace(/^blob:nodedata:/, '')),
};
