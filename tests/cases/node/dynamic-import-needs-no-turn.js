// hosts: node
// import() reads its file at once, and settles in microtasks.
const say = (text) => () => console.log(text);
setImmediate(say('immediate'));
process.nextTick(say('tick'));
let rounds = 0;
(function count() { if (++rounds < 60) queueMicrotask(count); })();
import('node:path').then(() => console.log('built-in after', rounds));
import('data:text/javascript,console.log("evaluated")').then(() => console.log('module after', rounds));
