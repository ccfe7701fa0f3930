// hosts: browser
const buffer = new ArrayBuffer(4);
const source = { map: new Map([[1, new Date(0)]]), buffer, blob: new Blob(['abc'], { type: 'a/b' }), error: new RangeError('r') };
source.self = source;
const copy = structuredClone(source, { transfer: [buffer] });
console.log(String(copy.self === copy), String(copy.map.get(1) instanceof Date), buffer.byteLength, copy.buffer.byteLength);
console.log(copy.blob.size, copy.blob.type, String(copy.error instanceof RangeError));
for (const value of [() => {}, document.body, document, window, { deep: [new Event('x')] }, new MessageChannel().port1]) {
  try {
    structuredClone(value);
  } catch (error) {
    console.log(error.name, String(error instanceof DOMException), String(error instanceof Error));
  }
}
