// hosts: node
// enterWith lasts to the end of the callback, and every queue carries the store of whoever scheduled.
const storage = new (require('async_hooks').AsyncLocalStorage)();
const show = (where) => () => console.log(where, storage.getStore());
process.on('uncaughtException', show('uncaught'));
process.nextTick(() => storage.enterWith('tick 1'));
process.nextTick(show('tick 2'));
storage.run('a', () => {
  queueMicrotask(show('microtask'));
  const { port1, port2 } = new MessageChannel();
  port1.once('message', () => {
    show('message')();
    storage.run('b', () => require('fs').stat('.', () => {
      show('stat')();
      storage.run('c', () => setTimeout(() => { throw new Error(); }));
    }));
  });
  storage.run('sender', () => port2.postMessage(0));
});
setImmediate(show('immediate'));
