// hosts: node node10
// A drain that is cut short between two immediates is finished after the second.
const say = (text) => () => console.log(text);
process.on('uncaughtException', (error) => console.log('caught', error.message));
setImmediate(() => {
  process.nextTick(() => { throw new Error('tick 1'); });
  process.nextTick(say('tick 2'));
});
setImmediate(say('second immediate'));
