'use strict';

// A range of a file inside a Blob, for fs.openAsBlob. It can be read only while the file stays as it was.

const fs = require('fs');
const { codedError } = require('../errors/coded_error.js');

/** @param {{ size: number, mtimeMs: number }} stats */
const versionOf = ({ size, mtimeMs }) => `${size} ${mtimeMs}`;

class FilePart {
  /**
   * @param {string} path
   * @param {string} version
   * @param {number} start
   * @param {number} length
   */
  constructor(path, version, start, length) {
    this.path = path;
    this.version = version;
    this.start = start;
    this.length = length;
  }

  /** @param {string} path */
  static whole(path) {
    const stats = fs.statSync(path, { throwIfNoEntry: false });
    if (stats === undefined) throw codedError(TypeError, 'ERR_INVALID_ARG_VALUE', 'Unable to open file as blob');
    return new FilePart(path, versionOf(stats), 0, stats.size);
  }

  /** @type {(start: number, end: number) => FilePart} */
  subarray(start, end) {
    return new FilePart(this.path, this.version, this.start + start, Math.max(Math.min(end, this.length) - start, 0));
  }

  async read() {
    const file = await fs.promises.open(this.path);
    try {
      const chunk = new Uint8Array(this.length);
      await file.read(chunk, 0, this.length, this.start);
      if (versionOf(await file.stat()) !== this.version) throw new Error('The file has changed');
      return chunk.buffer;
    } finally {
      await file.close();
    }
  }
}

exports.FilePart = FilePart;
