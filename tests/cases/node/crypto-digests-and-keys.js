// hosts: node
// Hashes, HMAC, key derivation and random values, in node:crypto and Web Crypto.
const crypto = require('crypto');
const { promisify } = require('util');
const hex = (bytes) => Buffer.from(bytes).toString('hex');
const show = (work) => { try { console.log(work()); } catch (error) { console.log(error.name, error.code, error.message); } };
for (const name of ['md5', 'sha1', 'SHA256', 'RSA-SHA512', 'sha3-256', 'blake2s256', 'ripemd160', 'nothing']) {
  show(() => crypto.createHash(name).update('é').update('ff', 'hex').copy().update(new Uint16Array([1])).digest('base64'));
  show(() => crypto.createHmac(name, '').update('text').digest('hex'));
  show(() => crypto.hash(name, 'text'));
}
show(() => crypto.createHash('shake128', { outputLength: 5 }).digest('hex'));
show(() => crypto.createHash('sha1', { outputLength: 5 }));
show(() => hex(crypto.createHash('md5').end('streamed').read()));
show(() => hex(crypto.pbkdf2Sync('', '', 3, 9, 'sha1')));
show(() => hex(crypto.scryptSync('word', 'salt', 9, { N: 16 })));
show(() => crypto.scryptSync('word', 'salt', 9, { N: 3 }));
show(() => hex(crypto.hkdfSync('sha256', 'key', '', '', 9)));
show(() => hex(crypto.hkdfSync('sha256', '', 'salt', 'info', 9)));
show(() => crypto.hkdfSync('sha1', 'key', '', '', 9999));
show(() => hex(crypto.argon2Sync('argon2id', { message: 'word', nonce: 'saltsalt', parallelism: 2, tagLength: 9, memory: 64, passes: 1 })));
show(() => [crypto.timingSafeEqual(Buffer.from('a'), Buffer.from('a')), crypto.timingSafeEqual(Buffer.from('a'), Buffer.from('b'))]);
show(() => crypto.timingSafeEqual(Buffer.from('a'), Buffer.from('ab')));
show(() => crypto.createSecretKey('key').export({ format: 'jwk' }));
show(() => crypto.createHmac('md5', crypto.createSecretKey('key')).digest('hex'));
show(() => crypto.generateKeySync('hmac', { length: 100 }).symmetricKeySize);
show(() => new Set([1, 2, 3].flatMap(() => [crypto.randomUUID(), hex(crypto.randomBytes(16)), crypto.randomInt(2 ** 47)])).size);
show(() => crypto.randomFillSync(Buffer.alloc(24), 4, 16).toString('hex').replace(/(?<=^0{8})(?!0{32}).{32}/, '-'));
(async () => {
  console.log(hex(await promisify(crypto.pbkdf2)('word', 'salt', 10, 9, 'sha512')), (await promisify(crypto.randomBytes)(5)).length);
  const { subtle } = globalThis.crypto;
  const data = Buffer.from('data');
  console.log(hex(await subtle.digest('SHA-256', data)));
  const key = await subtle.importKey('raw', data, { name: 'HMAC', hash: 'SHA-1' }, true, ['sign', 'verify']);
  const mac = await subtle.sign('HMAC', key, data);
  console.log(hex(mac), await subtle.verify('HMAC', key, mac, data), await subtle.verify('HMAC', key, data, data));
  console.log(key, await subtle.exportKey('jwk', key), hex(await subtle.exportKey('raw', key)));
  console.log(await subtle.generateKey({ name: 'HMAC', hash: 'SHA-256' }, false, ['sign']));
  const password = await subtle.importKey('raw', data, 'PBKDF2', false, ['deriveBits']);
  console.log(hex(await subtle.deriveBits({ name: 'PBKDF2', hash: 'SHA-256', salt: data, iterations: 2 }, password, 64)));
})();
