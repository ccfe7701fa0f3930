'use strict';

const wire = require('../../../engine/serializer.native');
const { codedError } = require('../errors/coded_error.js');

/** @type {(view: unknown, name: string) => ArrayBufferView} */
function requireView(view, name) {
  if (ArrayBuffer.isView(view)) return view;
  throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', `${name} must be a TypedArray or a DataView`);
}

class Serializer {
  #writer = wire.createWriter();

  writeHeader() {
    wire.writeHeader(this.#writer);
  }

  /** @param {unknown} value */
  writeValue(value) {
    return wire.writeValue(this.#writer, this, value);
  }

  /** @param {number} value */
  writeUint32(value) {
    wire.writeUint32(this.#writer, value >>> 0);
  }

  /** @type {(high: number, low: number) => void} */
  writeUint64(high, low) {
    wire.writeUint64(this.#writer, (BigInt(high >>> 0) << 32n) | BigInt(low >>> 0));
  }

  /** @param {number} value */
  writeDouble(value) {
    wire.writeDouble(this.#writer, +value);
  }

  /** @param {unknown} source */
  writeRawBytes(source) {
    wire.writeBytes(this.#writer, requireView(source, 'source'));
  }

  /** @type {(id: number, buffer: ArrayBuffer) => void} */
  transferArrayBuffer(id, buffer) {
    wire.transferOut(this.#writer, id >>> 0, buffer);
  }

  releaseBuffer() {
    return require('buffer').Buffer.from(wire.release(this.#writer));
  }

  /** @param {boolean} leaves */
  _setTreatArrayBufferViewsAsHostObjects(leaves) {
    wire.leaveViewsToHost(this.#writer, leaves);
  }
}

class Deserializer {
  #reader;

  /** @param {unknown} buffer */
  constructor(buffer) {
    this.buffer = requireView(buffer, 'buffer');
    this.#reader = wire.createReader(this.buffer);
  }

  readHeader() {
    return wire.readHeader(this.#reader);
  }

  getWireFormatVersion() {
    return wire.formatVersion(this.#reader);
  }

  readValue() {
    return wire.readValue(this.#reader, this);
  }

  readUint32() {
    return wire.readUint32(this.#reader);
  }

  readUint64() {
    return wire.readUint64(this.#reader);
  }

  readDouble() {
    return wire.readDouble(this.#reader);
  }

  /** @type {(id: number, buffer: ArrayBuffer) => void} */
  transferArrayBuffer(id, buffer) {
    wire.transferIn(this.#reader, id >>> 0, buffer);
  }

  /** @param {number} size */
  _readRawBytes(size) {
    return wire.skipBytes(this.#reader, +size);
  }
}

module.exports = { Deserializer, Serializer };
