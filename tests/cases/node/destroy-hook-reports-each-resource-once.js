// hosts: node
// Reporting a destroyed resource schedules work of its own, which must not disturb the queues.
const types = new Map(), destroyed = [];
require('async_hooks').createHook({
  init: (id, type) => types.set(id, type),
  destroy: (id) => destroyed.push(types.get(id)),
}).enable();
clearImmediate(setImmediate(() => {}));
setImmediate(() => setImmediate(() => setTimeout(() => console.log(destroyed.join(' ')), 20)));
