// hosts: node node10
// Node 10 calls a timer list again until its drain completes. Current Node leaves the rest to the next callback.
const say = (text) => () => console.log(text);
process.on('uncaughtException', (error) => console.log('caught', error.message));
setTimeout(() => {
  setImmediate(say('immediate'));
  process.nextTick(() => { throw new Error('tick 1'); });
  process.nextTick(say('tick 2'));
}, 60);
