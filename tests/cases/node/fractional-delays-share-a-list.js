// hosts: node node10
// Delays are truncated to choose a list. Node 10 has a list, and so a drain, for each exact delay.
const say = (text) => () => console.log(text);
const block = (ms) => { for (const end = Date.now() + ms; Date.now() <= end;); };
function round(name) { console.log(name); process.nextTick(say(`${name} tick`)); }
setTimeout(round, 2.2, 'a');
setTimeout(round, 2.7, 'b');
setTimeout(round, 2.2, 'c');
block(8);
