// hosts: node node10
// Current Node picks the next timer before the drain, so refreshing it there does not postpone it.
const say = (text) => () => console.log(text);
const block = (ms) => { for (const end = Date.now() + ms; Date.now() <= end;); };
setTimeout(() => {
  process.nextTick(() => { second.refresh(); console.log('refreshed'); });
  setImmediate(say('immediate'));
}, 30);
const second = setTimeout(say('second'), 30);
block(35);
