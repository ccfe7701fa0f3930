// hosts: node
// Every encoding, search and fill, at the edges.
const { transcode, isUtf8, isAscii } = require('buffer');
const attempt = (action) => { try { console.log(action()); } catch (error) { console.log(error.name, error.code); } };
const text = 'aé€𠮷\0\ud800';
for (const encoding of ['utf8', 'utf16le', 'latin1', 'ascii', 'base64', 'base64url', 'hex']) {
  const bytes = Buffer.from(text, encoding), small = Buffer.alloc(5);
  console.log(encoding, bytes, Buffer.byteLength(text, encoding), small.write(text, 1, encoding), small, JSON.stringify(Buffer.from(text).toString(encoding, 1, 10)));
}
const hay = Buffer.from('abcabc€');
for (const needle of ['bc', '', '€', 'x', 99, 355, Buffer.from('ca')]) {
  console.log([undefined, 0, 2, -2, -100, 100, 1.5, NaN].map((at) => `${hay.indexOf(needle, at)}/${hay.lastIndexOf(needle, at)}`).join(' '));
}
const wide = Buffer.from('\u6100\u0000aa', 'utf16le');
console.log(wide.indexOf('a', 0, 'utf16le'), wide.lastIndexOf('a', 'utf16le'), hay.includes('6263', 'hex'));
for (const value of ['ab', '€', 257, true, '', Buffer.from([1, 2, 3]), Buffer.alloc(0)]) attempt(() => Buffer.alloc(7).fill(value, 1, 6));
attempt(() => Buffer.alloc(4).fill('zz', 'hex'));
attempt(() => Buffer.alloc(4).fill('ab', 0, 9));
attempt(() => [hay.compare(hay, 0, 3, 3, 6), hay.compare(Buffer.from('b')), Buffer.compare(hay, hay.subarray(0, 2)), hay.equals(Buffer.from(hay))]);
attempt(() => [Buffer.alloc(256, 'abcdefgh').swap64().subarray(0, 8), Buffer.alloc(256, 'abcd').swap16().swap32().subarray(0, 4)]);
attempt(() => [hay.copy(hay, 1, 0, 4), hay.toString(), Buffer.concat([hay, hay], 11).length]);
for (const input of ['YQ==', ' Y Q ', 'YQ=', 'Y', '*', '']) attempt(() => JSON.stringify(atob(input)));
for (const input of ['é', '€']) attempt(() => btoa(input));
attempt(() => [transcode(Buffer.from('é€'), 'utf8', 'latin1'), transcode(Buffer.from('é'), 'utf8', 'utf16le')]);
attempt(() => [isUtf8(Buffer.from([0xc3])), isUtf8(Buffer.from('é')), isAscii(Buffer.from('é'))]);
attempt(() => hay.utf8Slice(20));
attempt(() => hay.hexWrite('00', 20));
attempt(() => Buffer.from('a b\nYQ', 'base64'));
