// hosts: node node10
// After a timer throws, its drain is skipped only for the next timer of the same list.
const say = (text) => () => console.log(text);
const block = (ms) => { for (const end = Date.now() + ms; Date.now() <= end;); };
process.on('uncaughtException', (error) => console.log('caught', error.message));
setTimeout(() => { process.nextTick(say('tick of thrower')); throw new Error('short'); }, 1);
setTimeout(say('long'), 5);
block(10);
