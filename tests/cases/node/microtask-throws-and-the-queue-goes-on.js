// hosts: node
// A handled throw in a microtask does not cut the checkpoint short.
const say = (text) => () => console.log(text);
process.on('uncaughtException', (error) => console.log('caught', error.message));
setImmediate(() => {
  queueMicrotask(() => { throw new Error('microtask 1'); });
  queueMicrotask(say('microtask 2'));
  process.nextTick(say('tick'));
});
setImmediate(say('immediate'));
