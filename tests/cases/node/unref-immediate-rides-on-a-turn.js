// hosts: node node10
// An unreferenced immediate runs in any turn that happens, and causes none.
const say = (text) => () => console.log(text);
const block = (ms) => { for (const end = Date.now() + ms; Date.now() <= end;); };
setTimeout(() => { console.log('timer'); setImmediate(() => { setImmediate(say('never')).unref(); }); }, 1);
setImmediate(say('unreferenced immediate')).unref();
block(5);
