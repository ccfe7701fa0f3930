import answer from './answer.mjs';

onmessage = async ({ data, ports: [port] }) => {
  let refusal;
  try {
    importScripts('library.js');
  } catch (error) {
    refusal = error.name;
  }
  port.postMessage([answer, refusal, import.meta.url.endsWith('/module.mjs'), typeof this]);
  port.postMessage([[...data.bytes], data.when instanceof Date, data.file.name, await data.file.text()]);
  port.onmessage = (event) => port.postMessage(['echo', event.data]);
};
