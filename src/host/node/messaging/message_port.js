'use strict';

// The MessagePort class, which Node's library then makes an event target, and cloning with Node's own objects.

const { isArrayBuffer, privateSymbol } = require('../../../engine/values.native');
const { Message } = require('../../common/channel.js');
const { structuredClone } = require('../../common/structured_clone.js');
const { process } = require('../realm/process_object.js');
const { perContext } = require('../realm/realm.js');
const { privateSymbols, symbols, transferModes } = require('../realm/symbols.js');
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

class MessagePort extends Handle {
  constructor() {
    super();
    throw typeError('ERR_CONSTRUCT_CALL_INVALID', 'Constructor cannot be called');
  }

  /** @param {unknown[]} args the message, then a transfer list or options that hold one */
  postMessage(...args) {
    if (args.length === 0) throw typeError('ERR_MISSING_ARGS', 'Not enough arguments to MessagePort.postMessage');
    return post(portOf(this), args[0], args[1] === undefined ? NOTHING : transferListIn(args[1]));
  }

  start() {
    portOf(this).setReceiving(true);
  }
}
// The library replaces the prototype chain, and expects to find `close` and the like behind the old one.
Object.setPrototypeOf(MessagePort, Function.prototype);

/**
 * The result has no handle yet.
 * @param {import('../../common/channel.js').Endpoint} endpoint
 */
function createPort(endpoint) {
  const target = Object.create(MessagePort.prototype);
  const port = new Port(target, endpoint);
  target[kPort] = port;
  target[kMode] = transferModes.kTransferable;
  target[symbols.oninit]();
  return port;
}

/** @param {any} given */
function transferListIn(given) {
  if (given === null) return NOTHING;
  const isIterable = (/** @type {any} */ value) =>
    Object(value) === value && typeof value[Symbol.iterator] === 'function';
  if (isIterable(given)) return [...given];
  if (Object(given) !== given)
    throw typeError('ERR_INVALID_ARG_TYPE', 'Optional transferList argument must be an iterable');
  const { transfer = NOTHING } = given;
  if (!isIterable(transfer))
    throw typeError('ERR_INVALID_ARG_TYPE', 'Optional options.transfer argument must be an iterable');
  return [...transfer];
}

/**
 * @param {Port} port
 * @param {unknown} value
 * @param {any[]} transferList
 */
function post(port, value, transferList) {
  if (port.audience !== undefined) return broadcast(port, port.audience, value);
  if (transferList.length > 0 && transferList.includes(port.target)) refuse('Transfer list contains source port');
  const message = pack(value, transferList);
  const peer = port.isClosing ? undefined : port.endpoint?.peer;
  if (message.transferred?.ports.some((/** @type {Port} */ moved) => moved.endpoint === peer)) {
    process.emitWarning('The target port was posted to itself, and the communication channel was lost');
  } else if (peer !== undefined) {
    peer.add(message);
    return true;
  }
  for (const lost of message.transferred?.ports ?? NOTHING) discard(lost.endpoint);
}

/**
 * @param {Port} sender
 * @param {Set<Port>} audience
 * @param {unknown} value
 */
function broadcast(sender, audience, value) {
  // The program's getters run once, however many listen.
  const { data } = pack(value, NOTHING);
  for (const port of audience) if (port !== sender) port.endpoint?.add(pack(data, NOTHING));
  return true;
}

/** @type {Port[] | undefined} the ports made for the message that is being packed */
let newPorts;

/**
 * @param {unknown} value
 * @param {any[]} transferList
 */
function pack(value, transferList) {
  if (transferList.length === 0) return new Message(structuredClone(cloneHost, value, NOTHING), undefined);
  const outer = newPorts;
  /** @type {{ ports: Port[], listed: object[] }} */
  const transferred = { ports: [], listed: [] };
  newPorts = transferred.ports;
  try {
    const data = structuredClone(cloneHost, value, transferList, transferred.listed);
    transferred.listed = transferred.listed.filter((object) => object instanceof MessagePort);
    return new Message(data, transferred);
  } finally {
    newPorts = outer;
  }
}

/**
 * @param {string} message
 * @returns {never}
 */
function refuse(message) {
  throw new perContext.DOMException(message, 'DataCloneError');
}

/** @type {(deserializeInfo: string) => any} */
let createEmpty;

/**
 * Rebuilds one of the library's objects, such as a Blob or a stream, from what it says of itself.
 * @param {{ data: unknown, deserializeInfo: string }} description
 * @param {unknown[]} transferList
 */
function rebuild({ data, deserializeInfo }, transferList) {
  const object = createEmpty(deserializeInfo);
  object[symbols.messaging_deserialize_symbol](structuredClone(cloneHost, data, transferList));
  return object;
}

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
    if (object[kPort]?.isClosing) refuse('MessagePort in transfer list is already detached');
  },

  transfer(object) {
    if (object[kPort] === undefined) {
      const nested = object[symbols.messaging_transfer_list_symbol]?.() ?? NOTHING;
      return rebuild(object[symbols.messaging_transfer_symbol](), nested);
    }
    const port = createPort(portOf(object).detach());
    newPorts?.push(port);
    return port.target;
  },

  copy(object) {
    if (object[kMode] & transferModes.kImmutable) return object;
    if (object[kMode] & transferModes.kCloneable) return rebuild(object[symbols.messaging_clone_symbol](), NOTHING);
    if (object[kMode] & transferModes.kTransferable)
      refuse('Object that needs transfer was found in message but not listed in transferList');
    return refuse('Cannot clone object of unsupported type.');
  },
};

/** @param {typeof createEmpty} create */
function setDeserializerCreateObjectFunction(create) {
  createEmpty = create;
}

module.exports = { MessagePort, createPort, pack, portOf, setDeserializerCreateObjectFunction };
