// hosts: node node10
// A microtask can clear the next timer or immediate, but in Node 10 it runs too late.
const say = (text) => () => console.log(text);
const block = (ms) => { for (const end = Date.now() + ms; Date.now() <= end;); };
setTimeout(() => Promise.resolve().then(() => clearTimeout(timer)), 1);
const timer = setTimeout(say('second timer'), 1);
setTimeout(say('third timer'), 1);
setImmediate(() => Promise.resolve().then(() => clearImmediate(immediate)));
const immediate = setImmediate(say('second immediate'));
setImmediate(say('third immediate'));
block(3);
