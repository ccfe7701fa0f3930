// hosts: node node10
// In Node 10 an unreferenced timer has a handle of its own, and runs after the list that it left.
const say = (text) => () => console.log(text);
const block = (ms) => { for (const end = Date.now() + ms; Date.now() <= end;); };
setTimeout(say('first'), 10);
const second = setTimeout(say('second, unreferenced'), 10);
setTimeout(say('third'), 10);
block(3);
second.unref();
block(15);
