// hosts: node
// Each callback has its own async id, and knows which one scheduled it.
const { createHook, executionAsyncId, triggerAsyncId } = require('async_hooks');
const types = new Map(), events = [];
const note = (event) => (id) => types.has(id) && events.push(`${event} ${types.get(id)}`);
const hook = createHook({ init: (id, type) => types.set(id, type), before: note('before'), after: note('after') }).enable();
const where = () => events.push(`in ${types.get(executionAsyncId())} from ${types.get(triggerAsyncId())}`);
setTimeout(() => {
  process.nextTick(where);
  queueMicrotask(where);
  setImmediate(() => { where(); hook.disable(); console.log(events.join('\n')); });
});
