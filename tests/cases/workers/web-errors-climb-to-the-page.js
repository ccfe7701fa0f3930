// hosts: browser
// wait: 2500
// An error goes to the worker's global, then to its Worker object, then to the window, until one handles it.
const start = (source) => new Worker(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })));
const next = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

async function main() {
  const handled = start('onerror = (message) => { postMessage(message); return true; }; throw new Error("inside")');
  handled.onerror = () => console.log('never');
  console.log((await next(handled, 'message')).data);

  const worker = start('onmessage = ({ data }) => {\n  postMessage("before");\n  if (data) throw new TypeError(data); }');
  worker.onmessage = ({ data }) => console.log(data);
  worker.onerror = (event) => {
    console.log(event.constructor.name, event.message, event.lineno, event.error);
    if (event.message.endsWith('stops')) event.preventDefault();
  };
  window.onerror = (message) => {
    console.log('window', message);
    return true;
  };
  worker.postMessage('stops');
  worker.postMessage('climbs');
  await next(window, 'error');
  worker.postMessage('');
  await next(worker, 'message');

  console.log('missing', (await next(new Worker('scripts/missing.js'), 'error')).constructor.name);
  for (const args of [['http://'], ['https://example.invalid/w.js'], ['w.js', { type: 'other' }], []]) {
    try {
      new Worker(...args);
    } catch (error) {
      console.log(error.name);
    }
  }
}
main();
