// hosts: node node10
// A handled throw from the entry script skips its drain only in Node 10.
const say = (text) => () => console.log(text);
const block = (ms) => { for (const end = Date.now() + ms; Date.now() <= end;); };
process.on('uncaughtException', (error) => console.log('caught', error.message));
setImmediate(say('immediate'));
setTimeout(say('timer'), 1);
process.nextTick(say('tick'));
Promise.resolve().then(say('then'));
block(3);
throw new Error('entry');
