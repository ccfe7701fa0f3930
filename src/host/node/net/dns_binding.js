'use strict';

// Lookups through the system's resolver. Queries to name servers, as in dns.resolve, are not supported.

const { findAddresses, findNames, parseAddress } = require('./names.native');
const { unsupported, unsupportedBinding } = require('../realm/unsupported.js');
const { whenFinished } = require('../scheduling/requests.js');
const { Family, addressFamilies } = require('./addresses.js');
const { refusal } = require('./refusal.js');

/** @typedef {{ oncomplete(status: number, ...results: unknown[]): void, callback?: Function, reject?: Function }} Lookup */

const orders = { DNS_ORDER_VERBATIM: 0, DNS_ORDER_IPV4_FIRST: 1, DNS_ORDER_IPV6_FIRST: 2 };

/** @param {string} address */
const familyOf = (address) => (address.includes(':') ? Family.ipv6 : Family.ipv4);

/**
 * @param {number} id
 * @param {string} type
 * @param {Lookup} lookup
 * @param {(found: string[]) => unknown[]} interpret
 */
function finishLookup(id, type, lookup, interpret) {
  whenFinished(id, type, (result) => {
    if (typeof result === 'string') (lookup.callback ?? lookup.reject)?.(refusal(result));
    else if (typeof result === 'number') lookup.oncomplete(result, null);
    else lookup.oncomplete(0, ...interpret(result));
  });
  return 0;
}

/** @type {(lookup: Lookup, name: string, family: number, hints: number, order: number) => number} */
function getaddrinfo(lookup, name, family, hints, order) {
  const direction = { [orders.DNS_ORDER_IPV4_FIRST]: 1, [orders.DNS_ORDER_IPV6_FIRST]: -1 }[order] ?? 0;
  return finishLookup(findAddresses(name, family, hints), 'GetAddrInfoReqWrap', lookup, (addresses) => [
    addresses.sort((left, right) => direction * (familyOf(left) - familyOf(right))),
  ]);
}

/** @type {(lookup: Lookup, address: string, port: number) => number} */
const getnameinfo = (lookup, address, port) =>
  finishLookup(findNames(familyOf(address), address, port), 'GetNameInfoReqWrap', lookup, (names) => names);

function ChannelWrap() {
  const ignore = () => {};
  return unsupportedBinding('dns.Resolver', { cancel: ignore, setLocalAddress: ignore });
}

module.exports = {
  ...addressFamilies,
  ...orders,
  AI_V4MAPPED: 8,
  AI_ALL: 16,
  AI_ADDRCONFIG: 32,
  ChannelWrap,
  GetAddrInfoReqWrap: class GetAddrInfoReqWrap {},
  GetNameInfoReqWrap: class GetNameInfoReqWrap {},
  QueryReqWrap: class QueryReqWrap {},
  getaddrinfo,
  getnameinfo,
  strerror: unsupported('dns.setServers'),
  /** @param {string} address */
  canonicalizeIP: (address) => parseAddress(familyOf(address), address)?.[0],
  /** @param {string} address */
  convertIpv6StringToBuffer: (address) => Uint8Array.from(parseAddress(Family.ipv6, address)?.[1] ?? []),
};
