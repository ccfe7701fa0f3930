'use strict';

const { Request } = require('./resource.js');

// Results that the library reads from `streamBaseState` after a call or in a callback.
exports.streamBaseState = new Int32Array(5);
exports.kReadBytesOrError = 0;
exports.kArrayBufferOffset = 1;
exports.kBytesWritten = 2;
exports.kLastWriteWasAsync = 3;
exports.kLastWriteErr = 4;

exports.ShutdownWrap = class ShutdownWrap extends Request {};
exports.WriteWrap = class WriteWrap extends Request {};
