// hosts: node
// It shares the list of its delay, and keeps nothing alive.
const say = (text) => () => console.log(text);
const block = (ms) => { for (const end = Date.now() + ms; Date.now() <= end;); };
setTimeout(say('timer before'), 5);
const signal = AbortSignal.timeout(5);
signal.addEventListener('abort', () => console.log('abort', signal.reason.name));
setTimeout(say('timer after'), 5);
AbortSignal.timeout(5000).addEventListener('abort', say('never'));
block(10);
