// hosts: browser
// wait: 3000
// A worker may ask for bytes synchronously.
const source = `const request = new XMLHttpRequest();
  request.open('GET', '${location.origin}/scripts/library.js', false);
  request.responseType = 'arraybuffer';
  request.send();
  postMessage(request.response.byteLength);
  try { postMessage(1, 5); } catch (error) { postMessage(error.name); }
  const response = (type) => new Response(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0), { headers: { 'content-type': type } });
  WebAssembly.compileStreaming(response('text/plain')).catch(async ({ name }) => {
    postMessage(name + ' ' + Object.keys(await WebAssembly.instantiateStreaming(response('application/wasm'))).sort());
  });`;
new Worker(URL.createObjectURL(new Blob([source]))).onmessage = ({ data }) => console.log(data);
