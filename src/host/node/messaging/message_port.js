'use strict';

// The MessagePort class, which Node's library then makes an event target, and cloning with Node's own objects.

const { isArrayBuffer, privateSymbol } = require('../../../engine/values.native');
const { broadcast, drop, send } = require('../../common/threads/post_office.native');
const { Endpoint, Message } = require('../../common/channel.js');
const { createPacker } = require('../../common/threads/parcels.js');
const { structuredClone } = require('../../common/structured_clone.js');
const { process } = require('../realm/process_object.js');
const { perContext } = require('../realm/realm.js');
const { privateSymbols, symbols, transferModes } = require('../realm/symbols.js');
const { REVIVERS, mannerOf } = require('./own_objects.js');
const { Port, discard } = require('./port.js');

const kPort = privateSymbol('port');
const kMode = privateSymbols.transfer_mode_private_symbol;
/** @type {never[]} */
const NOTHING = [];

/**
 * @param {string} code
 * @param {string} message
 */
const typeError = (code, message) => Object.assign(new TypeError(message), { code });

/**
 * @param {any} target
 * @returns {Port}
 */
function portOf(target) {
  const port = target?.[kPort];
  if (port === undefined) throw typeError('ERR_INVALID_ARG_TYPE', 'The "port" argument must be a MessagePort instance');
  return port;
}

class Handle {
  close() {
    portOf(this).close();
  }

  ref() {
    portOf(this).setReferenced(true);
  }

  unref() {
    portOf(this).setReferenced(false);
  }

  hasRef() {
    return portOf(this).endpoint === undefined ? undefined : portOf(this).hasRef();
  }
}

class PortMethods extends Handle {
  /** @param {unknown[]} args the message, then a transfer list or options that hold one */
  postMessage(...args) {
    if (args.length === 0) throw typeError('ERR_MISSING_ARGS', 'Not enough arguments to MessagePort.postMessage');
    return post(portOf(this), args[0], args[1] === undefined ? NOTHING : transferListIn(args[1]));
  }

  start() {
    portOf(this).setReceiving(true);
  }
}

// Not a class, which would answer a plain call with an error of its own.
function MessagePort() {
  throw typeError('ERR_CONSTRUCT_CALL_INVALID', 'Constructor cannot be called');
}
// The library replaces the prototype chain, and expects to find `close` and the like behind the old one.
MessagePort.prototype = Object.defineProperty(PortMethods.prototype, 'constructor', { value: MessagePort });

/**
 * The result has no handle yet, and is not yet an event target.
 * @param {Endpoint} endpoint
 */
function createPort(endpoint) {
  const target = Object.create(MessagePort.prototype);
  const port = new Port(target, endpoint, packer);
  target[kPort] = port;
  target[kMode] = transferModes.kTransferable;
  return port;
}

/** @param {Endpoint} endpoint */
function openPort(endpoint) {
  const port = createPort(endpoint);
  port.open();
  port.target[symbols.oninit]();
  return port;
}

/**
 * Source: src/node_messaging.cc, ReadIterable.
 * @param {any} value
 * @returns {any[] | undefined} nothing unless the value follows the whole protocol
 */
function itemsOf(value) {
  if (Array.isArray(value)) return [...value];
  if (Object(value) !== value || typeof value[Symbol.iterator] !== 'function') return undefined;
  const iterator = value[Symbol.iterator]();
  if (typeof iterator?.next !== 'function') return undefined;
  return [...{ [Symbol.iterator]: () => iterator }];
}

/** @param {any} given */
function transferListIn(given) {
  if (given === null) return NOTHING;
  const list = itemsOf(given);
  if (list !== undefined) return list;
  if (Object(given) !== given)
    throw typeError('ERR_INVALID_ARG_TYPE', 'Optional transferList argument must be an iterable');
  const { transfer = NOTHING } = given;
  const listed = itemsOf(transfer);
  if (listed === undefined)
    throw typeError('ERR_INVALID_ARG_TYPE', 'Optional options.transfer argument must be an iterable');
  return listed;
}

/**
 * @param {Port} port
 * @param {unknown} value
 * @param {any[]} transferList
 */
function post(port, value, transferList) {
  if (transferList.length > 0 && transferList.includes(port.target)) refuse('Transfer list contains source port');
  if (port.endpoint?.link !== undefined) return postParcel(port, port.endpoint.link, packer.pack(value, transferList));
  const message = pack(value, transferList);
  const peer = port.isClosing ? undefined : port.endpoint?.peer;
  if (message.toOpen?.some((/** @type {Port} */ moved) => moved.endpoint === peer)) {
    process.emitWarning('The target port was posted to itself, and the communication channel was lost');
  } else if (peer !== undefined) {
    peer.add(message);
    return true;
  }
  for (const lost of message.toOpen ?? NOTHING) discard(lost.endpoint);
}

/**
 * @param {Port} port
 * @param {number} link
 * @param {number} parcel
 */
function postParcel(port, link, parcel) {
  // A getter in the message may have closed the port, or given it away.
  if (port.isClosing) return void drop(parcel);
  if (port.audience === undefined) send(link, parcel);
  else broadcast(link, port.audience, parcel);
  return true;
}

/** @type {Port[] | undefined} the ports made for the message that is being packed, which open on its delivery */
let newPorts;

/**
 * @param {unknown} value
 * @param {any[]} transferList
 */
function pack(value, transferList) {
  if (transferList.length === 0) return new Message(structuredClone(cloneHost, value, NOTHING), undefined);
  const outer = newPorts;
  const message = new Message(undefined, [], []);
  newPorts = message.toOpen;
  try {
    message.data = structuredClone(cloneHost, value, transferList, message.moved);
    return message;
  } finally {
    newPorts = outer;
  }
}

/**
 * @param {string} message
 * @returns {never}
 */
function refuse(message) {
  throw new perContext.DOMException(require('../../common/rewriting.js').restoreMessage(message), 'DataCloneError');
}

/** @type {(deserializeInfo: string) => any} */
let createEmpty;

/**
 * One of the library's objects, such as a Blob or a stream, by what it says of itself.
 * @param {{ data: unknown, deserializeInfo: string }} account
 * @param {unknown[]} [transferList]
 */
const describe = ({ data, deserializeInfo }, transferList) => ({ kind: deserializeInfo, data, transferList });

/** @type {(object: any, manner: import('./own_objects.js').Manner) => { kind: string, data: unknown }} */
const describeOwn = (object, manner) => ({ kind: manner.kind, data: manner.describe(object) });

/** @type {import('../../common/structured_clone.js').CloneHost} */
const cloneHost = {
  brand: kMode,
  refuse,

  checkTransfer(object) {
    if (Object(object) !== object) refuse('Found invalid object in transferList.');
    if (object[privateSymbols.untransferable_object_private_symbol])
      refuse('Cannot transfer object of unsupported type.');
    if (isArrayBuffer(object)) return;
    if (object[kMode] === undefined) refuse('Found invalid object in transferList.');
    if (!(object[kMode] & transferModes.kTransferable)) refuse('Cannot transfer object of unsupported type.');
    // A locked stream would refuse only after others had been taken.
    if (object.locked === true) refuse('Cannot transfer a locked stream');
    if (object[kPort]?.isClosing) refuse('MessagePort in transfer list is already detached');
  },

  transfer(object) {
    if (object[kPort] !== undefined) return { kind: 'MessagePort', endpoint: portOf(object).detach() };
    const manner = mannerOf(object);
    if (manner !== undefined) return describeOwn(object, manner);
    const nested = object[symbols.messaging_transfer_list_symbol]?.();
    return describe(object[symbols.messaging_transfer_symbol](), nested);
  },

  copy(object) {
    if (object[kMode] & transferModes.kCloneable) {
      const manner = mannerOf(object);
      return manner === undefined ? describe(object[symbols.messaging_clone_symbol]()) : describeOwn(object, manner);
    }
    if (object[kMode] & transferModes.kTransferable)
      refuse('Object that needs transfer was found in message but not listed in transferList');
    return refuse('Cannot clone object of unsupported type.');
  },

  isSharedInThread: (object) => mannerOf(object)?.isSharedInThread === true,

  revive(kind, data) {
    const reviveOwn = REVIVERS[kind];
    if (reviveOwn !== undefined) return reviveOwn(data);
    const object = createEmpty(kind);
    object[symbols.messaging_deserialize_symbol](data);
    return object;
  },

  revivePort(end) {
    if (typeof end === 'number') return openPort(new Endpoint(end)).target;
    const port = createPort(end);
    port.target[symbols.oninit]();
    newPorts?.push(port);
    return port.target;
  },
};

const packer = createPacker(cloneHost);

/** @param {typeof createEmpty} create */
function setDeserializerCreateObjectFunction(create) {
  createEmpty = create;
}

module.exports = { MessagePort, openPort, pack, packer, portOf, setDeserializerCreateObjectFunction };
