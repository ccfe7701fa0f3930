// hosts: node
// Every format round-trips at once and through the pool, and says the same of broken input.
const zlib = require('zlib');
const { promisify } = require('util');
const text = Buffer.from('the quick brown fox '.repeat(5000));
const attempt = (work) => { try { return work().length; } catch (error) { return [error.code, error.errno, error.message].join(' ; '); } };
const formats = [['gzip', 'gunzip'], ['gzip', 'unzip'], ['deflate', 'unzip'], ['deflate', 'inflate'], ['deflateRaw', 'inflateRaw'], ['brotliCompress', 'brotliDecompress'], ['zstdCompress', 'zstdDecompress']];
(async () => {
  for (const [pack, unpack] of formats) {
    const packed = zlib[`${pack}Sync`](text);
    const unpackSync = zlib[`${unpack}Sync`];
    const pooled = await promisify(zlib[pack])(text);
    console.log(pack, unpack, pooled.length, text.equals(await promisify(zlib[unpack])(pooled)), text.equals(unpackSync(packed)));
    console.log(' cut', attempt(() => unpackSync(packed.subarray(0, -5))));
    console.log(' empty', attempt(() => unpackSync(Buffer.alloc(0))));
    console.log(' junk', attempt(() => unpackSync(Buffer.alloc(40, 255))));
    console.log(' twice', attempt(() => unpackSync(Buffer.concat([packed, packed]))));
    console.log(' trailer', attempt(() => unpackSync(Buffer.concat([packed, Buffer.from('trailer')]))));
    console.log(' limit', attempt(() => unpackSync(packed, { maxOutputLength: 10 })));
    const dictionary = Buffer.from('the quick brown fox ');
    const primed = zlib[`${pack}Sync`](text, { dictionary });
    console.log(' dictionary', attempt(() => unpackSync(primed, { dictionary })), attempt(() => unpackSync(primed)));
  }
  console.log(zlib.crc32('hello'), zlib.crc32('', 7));
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream('gzip')).pipeThrough(new DecompressionStream('gzip'));
  console.log(Buffer.concat(await Array.fromAsync(stream)).equals(text));
})();
