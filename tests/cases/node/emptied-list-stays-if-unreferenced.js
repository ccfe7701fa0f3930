// hosts: node node10
// In current Node, clearing an unreferenced timer leaves its empty list in place for a later timer to inherit.
const say = (text) => () => console.log(text);
const block = (ms) => { for (const end = Date.now() + ms; Date.now() <= end;); };
clearTimeout(setTimeout(say('cleared'), 10).unref());
setTimeout(say('20 ms, due at 20'), 20);
block(20);
setTimeout(say('10 ms, due at 30'), 10);
block(15);
