// hosts: node node10
// Clearing a list's first timer does not move the list, so its later timer overtakes an earlier deadline.
const say = (text) => () => console.log(text);
const block = (ms) => { for (const end = Date.now() + ms; Date.now() <= end;); };
const head = setTimeout(say('cleared'), 10);
setTimeout(say('20 ms, due at 20'), 20);
block(20);
setTimeout(say('10 ms, due at 30'), 10);
clearTimeout(head);
block(15);
