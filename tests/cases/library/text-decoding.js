// hosts: node
// Characters that are cut between chunks, at every place.
const { StringDecoder } = require('string_decoder');
const attempt = (action) => { try { console.log(JSON.stringify(action())); } catch (error) { console.log(error.name, error.code); } };
const samples = { utf8: Buffer.from('61c3a9e282acf0a0aeb7e241ff', 'hex'), utf16le: Buffer.from('a𠮷b', 'utf16le'), base64: Buffer.from('abcde') };
for (const [encoding, bytes] of Object.entries(samples)) {
  for (const size of [1, 2, 3, 5]) {
    const decoder = new StringDecoder(encoding), parts = [];
    for (let at = 0; at < bytes.length; at += size) parts.push(decoder.write(bytes.subarray(at, at + size)));
    attempt(() => parts.join('') + decoder.end());
  }
}
attempt(() => { const decoder = new StringDecoder(); return [decoder.write(Buffer.from([0xe2, 0x82])), decoder.lastNeed, decoder.lastTotal, decoder.end()]; });
for (const [label, hex] of [['utf-8', 'efbbbf61ff'], ['utf-16le', 'fffe6100'], ['utf-16be', '0061d8'], ['gbk', 'c4e3bac3'], ['shift_jis', '82a081'], ['latin1', '80e9']]) {
  const bytes = Buffer.from(hex, 'hex');
  attempt(() => new TextDecoder(label).decode(bytes));
  attempt(() => new TextDecoder(label, { fatal: true, ignoreBOM: true }).decode(bytes));
  attempt(() => { const decoder = new TextDecoder(label); return [...bytes].map((byte) => decoder.decode(Uint8Array.of(byte), { stream: true })).join('') + decoder.decode(); });
}
attempt(() => new TextDecoder().decode('text'));
attempt(() => [new TextEncoder().encodeInto('a€𠮷', new Uint8Array(6)), [...new TextEncoder().encode('\ud800é')]]);
console.table([{ 名字: '循环🌀', mark: 'e\u0301' }]);
