// hosts: browser
const controller = new AbortController();
fetch('fixture-text.txt', { signal: controller.signal }).catch((error) => console.log('rejected', error.name, error.message));
Promise.resolve().then(() => console.log('then 1')).then(() => console.log('then 2'));
controller.abort();
fetch('fixture-text.txt', { signal: AbortSignal.abort('early') }).catch((reason) => console.log('rejected', reason));
queueMicrotask(() => console.log('microtask'));
