// hosts: node node10
// Clearing a list closes a handle in Node 10, and that turn runs overdue unreferenced timers.
const say = (text) => () => console.log(text);
const block = (ms) => { for (const end = Date.now() + ms; Date.now() <= end;); };
setTimeout(say('unreferenced'), 1).unref();
clearTimeout(setTimeout(say('cleared'), 100));
block(5);
console.log('script end');
