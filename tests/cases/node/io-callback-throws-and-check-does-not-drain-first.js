// hosts: node node10
// Nothing drains between a poll callback that threw and the first immediate.
const say = (text) => () => console.log(text);
process.on('uncaughtException', (error) => console.log('caught', error.message));
setTimeout(() => require('fs').stat('.', () => {
  setImmediate(say('immediate'));
  process.nextTick(say('tick'));
  Promise.resolve().then(say('then'));
  throw new Error('stat callback');
}), 60);
