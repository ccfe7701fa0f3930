'use strict';

// The part of the crypto binding that node:tls uses.

const contexts = require('./contexts.native');
const { codedError } = require('../errors/coded_error.js');
const { process } = require('../realm/process_object.js');
const { unsupported, unsupportedMembers } = require('../realm/unsupported.js');
const { Buffer } = require('buffer');

/** @typedef {string | ArrayBufferView} Data */

const TLS_1_0 = 0x301;
/** @type {Record<string, number | undefined>} */
const FIXED_VERSIONS = { TLSv1: TLS_1_0, TLSv1_1: 0x302, TLSv1_2: 0x303 };

/** @type {string[] | undefined} from tls.setDefaultCACertificates */
let chosenRoots;
/** @type {import('./contexts.native').Context | undefined} */
let rootContext;

const bundledRoots = () => [...require('./roots.generated').certificates];

/** @param {string} text */
const splitCertificates = (text) => text.match(/-----BEGIN CERTIFICATE-----[^-]*-----END CERTIFICATE-----/g) ?? [];

function extraRoots() {
  const path = process.env.NODE_EXTRA_CA_CERTS;
  try {
    return path ? splitCertificates(require('fs').readFileSync(path, 'latin1')) : [];
  } catch (error) {
    process.emitWarning(`Ignoring extra certs from \`${path}\`, load failed: ${/** @type {Error} */ (error).message}`);
    return [];
  }
}

function loadRoots() {
  const context = contexts.create();
  contexts.addAuthorities(context, (chosenRoots ?? [...bundledRoots(), ...extraRoots()]).join('\n'));
  return context;
}

class SecureContext {
  native = contexts.create();
  #oldest = 0;
  #newest = 0;
  #sharesRoots = false;

  /** @type {(method: string | undefined, oldest: number, newest: number) => void} */
  init(method, oldest, newest) {
    const family = method?.replace(/(_client|_server)?_method$/, '');
    const fixed = FIXED_VERSIONS[family ?? ''];
    if (family && fixed === undefined && family !== 'TLS' && family !== 'SSLv23') {
      throw codedError(TypeError, 'ERR_TLS_INVALID_PROTOCOL_METHOD', `Unknown method: ${method}`);
    }
    this.#newest = fixed ?? newest;
    this.setMinProto(fixed ?? (family === 'TLS' ? TLS_1_0 : oldest));
  }

  getMinProto() {
    return this.#oldest;
  }

  getMaxProto() {
    return this.#newest;
  }

  /** @param {number} version */
  setMinProto(version) {
    this.#oldest = version;
    contexts.setVersions(this.native, version, this.#newest);
  }

  /** @param {number} options */
  setOptions(options) {
    contexts.setOptions(this.native, options);
  }

  /** @param {string} list */
  setCiphers(list) {
    contexts.setCiphers(this.native, list);
  }

  /** @param {string} list */
  setCipherSuites(list) {
    contexts.setCipherSuites(this.native, list);
  }

  /** @param {string} list */
  setECDHCurve(list) {
    if (list !== 'auto') contexts.setGroups(this.native, list);
  }

  /** @param {string} list */
  setSigalgs(list) {
    contexts.setSignatureAlgorithms(this.native, list);
  }

  setAllowPartialTrustChain() {
    contexts.allowPartialChains(this.native);
  }

  addRootCerts() {
    rootContext ??= loadRoots();
    contexts.shareAuthorities(this.native, rootContext);
    this.#sharesRoots = true;
  }

  /** @param {Data} pem */
  addCACert(pem) {
    // What one context trusts must not spread to the others.
    if (this.#sharesRoots) contexts.shareAuthorities(this.native, loadRoots());
    this.#sharesRoots = false;
    contexts.addAuthorities(this.native, pem);
  }

  /** @param {Data} pem */
  setCert(pem) {
    contexts.setCertificateChain(this.native, pem);
  }

  /** @type {(pem: Data, passphrase?: Data) => void} */
  setKey(pem, passphrase) {
    contexts.setKey(this.native, pem, passphrase ?? '');
  }

  /** @type {(archive: Data, passphrase?: Data) => void} */
  loadPKCS12(archive, passphrase) {
    contexts.loadPkcs12(this.native, archive, passphrase ?? '');
  }

  // No session is ever resumed, so these have nothing to act on.
  setSessionIdContext() {}
  setSessionTimeout() {}
  setTicketKeys() {}
  // The garbage collector frees it.
  close() {}
}

Object.assign(
  SecureContext.prototype,
  unsupportedMembers('tls.SecureContext', ['addCRL', 'getTicketKeys', 'setCertificateCompression', 'setDHParam']),
);

module.exports = {
  SecureContext,
  getBundledRootCertificates: bundledRoots,
  getExtraCACertificates: extraRoots,
  getSSLCiphers: () => contexts.cipherNames().map((name) => name.toLowerCase()),
  getSystemCACertificates: unsupported("tls.getCACertificates('system')"),
  getUserRootCertificates: () => [...(chosenRoots ?? [])],
  getCertificateCompressionAlgorithms: () => [],
  startLoadingCertificatesOffThread() {},

  /** @param {Data[]} certificates */
  resetRootCertStore(certificates) {
    chosenRoots = certificates.flatMap((certificate) => splitCertificates(Buffer.from(certificate).toString()));
    rootContext = undefined;
  },
};
