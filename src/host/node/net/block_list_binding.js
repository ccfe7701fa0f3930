'use strict';

// net.SocketAddress and net.BlockList.

const { parseAddress } = require('./names.native');
const { codedError } = require('../errors/coded_error.js');
const { markOwn, sharedInThreadOnly } = require('../messaging/own_objects.js');
const { Family, addressFamilies } = require('./addresses.js');

const { AF_INET } = addressFamilies;
const IPV4_MAPPED = 0xffffn << 32n;

class SocketAddress {
  #port;
  #flowLabel;

  /** @type {(address: string, family: number) => SocketAddress | undefined} */
  static tryParse(address, family) {
    return parseAddress(family === AF_INET ? Family.ipv4 : Family.ipv6, address) && new this(address, 0, family, 0);
  }

  /**
   * @param {string} address
   * @param {number} port
   * @param {number} family
   * @param {number} flowLabel
   */
  constructor(address, port, family, flowLabel) {
    const isIpv4 = family === AF_INET;
    const parsed = parseAddress(isIpv4 ? Family.ipv4 : Family.ipv6, address);
    if (parsed === undefined) throw codedError(Error, 'ERR_INVALID_ADDRESS', 'Invalid socket address');
    markOwn(this, { kind: 'SocketAddress', describe: () => [address, port, family, flowLabel] });
    this.#port = port;
    this.#flowLabel = isIpv4 ? 0 : flowLabel & 0xfffff;
    this.family = family;
    this.familyName = isIpv4 ? 'IPv4' : 'IPv6';
    this.text = parsed[0];
    // An IPv4 address counts as the IPv6 address that maps it.
    this.number = parsed[1].reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n) | (isIpv4 ? IPV4_MAPPED : 0n);
  }

  /** @param {object} into */
  detail(into) {
    return Object.assign(into, {
      address: this.text,
      port: this.#port,
      family: this.family,
      flowlabel: this.#flowLabel,
    });
  }

  flowlabel() {
    return this.#flowLabel;
  }
}

/** @type {(address: SocketAddress) => string} */
const addressRule = ({ familyName, text }) => `Address: ${familyName} ${text}`;
/** @type {(first: SocketAddress, last: SocketAddress) => string} */
const rangeRule = (first, last) => `Range: ${first.familyName} ${first.text}-${last.text}`;
/** @type {(network: SocketAddress, prefix: number) => string} */
const subnetRule = ({ familyName, text }, prefix) => `Subnet: ${familyName} ${text}/${prefix}`;

// Each kind of rule is kept under its text.
class BlockList {
  /** @type {Map<bigint, string>} */
  #addresses = new Map();
  /** @type {Map<string, [first: bigint, last: bigint]>} */
  #subnets = new Map();
  /** @type {Map<string, [first: bigint, last: bigint]>} */
  #ranges = new Map();

  constructor() {
    markOwn(this, sharedInThreadOnly('BlockList'));
  }

  /** @param {SocketAddress} address */
  addAddress(address) {
    this.#addresses.set(address.number, addressRule(address));
  }

  /** @param {SocketAddress[]} addresses */
  addAddresses(addresses) {
    for (const address of addresses) this.addAddress(address);
  }

  /** @type {(first: SocketAddress, last: SocketAddress) => boolean} */
  addRange(first, last) {
    if (first.number > last.number) return false;
    this.#ranges.set(rangeRule(first, last), [first.number, last.number]);
    return true;
  }

  /** @type {(network: SocketAddress, prefix: number) => void} */
  addSubnet(network, prefix) {
    const hostBits = (1n << BigInt((network.family === AF_INET ? 32 : 128) - prefix)) - 1n;
    this.#subnets.set(subnetRule(network, prefix), [network.number & ~hostBits, network.number | hostBits]);
  }

  /** @param {SocketAddress} address */
  removeAddress(address) {
    this.#addresses.delete(address.number);
  }

  /** @type {(first: SocketAddress, last: SocketAddress) => void} */
  removeRange(first, last) {
    this.#ranges.delete(rangeRule(first, last));
  }

  /** @type {(network: SocketAddress, prefix: number) => void} */
  removeSubnet(network, prefix) {
    this.#subnets.delete(subnetRule(network, prefix));
  }

  /** @param {SocketAddress} address */
  check({ number }) {
    const covers = (/** @type {[bigint, bigint]} */ [first, last]) => first <= number && number <= last;
    return this.#addresses.has(number) || this.#subnets.values().some(covers) || this.#ranges.values().some(covers);
  }

  /** @type {(text: string, family: number) => boolean} */
  checkString(text, family) {
    const address = SocketAddress.tryParse(text, family);
    return address !== undefined && this.check(address);
  }

  getRules() {
    return [...this.#ranges.keys(), ...this.#subnets.keys(), ...this.#addresses.values()].reverse();
  }

  getSize() {
    return this.#addresses.size + this.#subnets.size + this.#ranges.size;
  }

  clear() {
    for (const rules of [this.#addresses, this.#subnets, this.#ranges]) rules.clear();
  }
}

module.exports = { ...addressFamilies, BlockList, SocketAddress };
