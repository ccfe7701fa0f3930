'use strict';

// Shared with C++, which skips the glue when a drain has only microtasks. Node's library knows it as `tickInfo`.
module.exports = { drainFlags: new Uint8Array(new ArrayBuffer(2)), HAS_TICKS: 0, HAS_REJECTIONS: 1 };
