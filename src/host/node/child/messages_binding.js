'use strict';

// Messages between processes with `serialization: 'advanced'`. The format is Node's, so either end may be Node.

const { DefaultDeserializer, DefaultSerializer } = require('v8');

const LENGTH_SIZE = 4;
const [VIEW, OTHER_HOST_OBJECT] = [0, 1];

/** @param {unknown} message */
function serialize(message) {
  const writer = new DefaultSerializer();
  writer._writeHostObject = (/** @type {object} */ object) => {
    const isView = ArrayBuffer.isView(object);
    writer.writeUint32(isView ? VIEW : OTHER_HOST_OBJECT);
    if (isView) DefaultSerializer.prototype._writeHostObject.call(writer, object);
    else writer.writeValue({ ...object });
  };
  writer.writeRawBytes(new Uint8Array(LENGTH_SIZE));
  writer.writeHeader();
  writer.writeValue(message);
  const bytes = writer.releaseBuffer();
  bytes.writeUInt32BE(bytes.length - LENGTH_SIZE);
  return bytes;
}

/** @param {Uint8Array} bytes */
function deserialize(bytes) {
  const reader = new DefaultDeserializer(bytes);
  reader._readHostObject = () =>
    reader.readUint32() === VIEW ? DefaultDeserializer.prototype._readHostObject.call(reader) : reader.readValue();
  reader.readHeader();
  return reader.readValue();
}

module.exports = { deserialize, serialize };
