// hosts: node node10
// A loop that beforeExit revives begins with a timers phase again.
const say = (text) => () => console.log(text);
const block = (ms) => { for (const end = Date.now() + ms; Date.now() <= end;); };
process.once('beforeExit', () => {
  setImmediate(say('immediate'));
  setTimeout(say('timer'), 1);
  block(5);
});
