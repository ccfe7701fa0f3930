// hosts: node node10
// The empty immediate that follows a handled throw revives the loop.
const say = (text) => () => console.log(text);
process.on('uncaughtException', (error) => console.log('caught', error.message));
let rounds = 0;
process.on('beforeExit', () => {
  console.log('beforeExit', ++rounds);
  if (rounds > 1) return;
  process.nextTick(say('tick'));
  throw new Error('listener');
});
process.on('exit', say('exit'));
