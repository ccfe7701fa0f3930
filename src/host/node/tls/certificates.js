'use strict';

// Certificates, as `getPeerCertificate` describes them.

const { Buffer } = require('buffer');

/** @typedef {import('./sessions.native').Fields} Fields */

/** @param {Fields} fields a name that is repeated gets an array */
function nameObject(fields) {
  const name = Object.create(null);
  for (const [key, value] of fields) name[key] = key in name ? [name[key], value].flat() : value;
  return name;
}

/**
 * The library splits this text to check the host's name, so no name may pass for two.
 * @param {Fields} fields
 */
function alternativeNames(fields) {
  const quoted = (/** @type {string} */ name) =>
    /[^ -~]|["\\,']/.test(name) ? JSON.stringify(name).replaceAll(',', '\\u002c') : name;
  return fields.map(([kind, name]) => `${kind}:${quoted(name)}`).join(', ');
}

/** @type {(algorithm: string, raw: Uint8Array) => string} */
const fingerprint = (algorithm, raw) => require('crypto').hash(algorithm, raw).toUpperCase().match(/../g).join(':');

/** @param {import('./sessions.native').CertificateFacts} facts */
function describe([subject, issuer, alternatives, ca, bits, validFrom, validTo, serialNumber, publicKey, bytes]) {
  const raw = Buffer.from(bytes);
  return {
    subject: nameObject(subject),
    issuer: nameObject(issuer),
    ...(alternatives.length > 0 && { subjectaltname: alternativeNames(alternatives) }),
    ca,
    bits,
    pubkey: Buffer.from(publicKey),
    valid_from: validFrom,
    valid_to: validTo,
    fingerprint: fingerprint('sha1', raw),
    fingerprint256: fingerprint('sha256', raw),
    fingerprint512: fingerprint('sha512', raw),
    serialNumber,
    raw,
  };
}

/**
 * @param {import('./sessions.native').CertificateFacts[]} chain
 * @param {boolean} withIssuers
 */
function describeChain(chain, withIssuers) {
  if (!withIssuers) return chain[0] && describe(chain[0]);
  const described = chain.map(describe);
  for (const [index, certificate] of described.entries()) {
    const issuerCertificate = described[index + 1] ?? (chain[index][10] ? certificate : undefined);
    if (issuerCertificate) Object.assign(certificate, { issuerCertificate });
  }
  return described[0];
}

exports.describeChain = describeChain;
