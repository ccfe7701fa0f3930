// hosts: node node10
// When the last immediate throws, current Node goes straight on to the immediates of the next turn.
const say = (text) => () => console.log(text);
const block = (ms) => { for (const end = Date.now() + ms; Date.now() <= end;); };
process.on('uncaughtException', (error) => console.log('caught', error.message));
setImmediate(() => {
  setTimeout(say('timer'), 1);
  setImmediate(say('inner immediate'));
  process.nextTick(say('tick'));
  block(3);
  throw new Error('last immediate');
});
