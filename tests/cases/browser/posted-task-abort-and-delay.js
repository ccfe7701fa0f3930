// hosts: browser
const report = (name) => [(value) => console.log(name, value), (error) => console.log(name, 'rejected', error.name ?? error)];
const controller = new TaskController();
scheduler.postTask(() => 'ran', { signal: controller.signal }).then(...report('aborted'));
scheduler.postTask(() => 'late', { delay: 60, priority: 'user-blocking' }).then(...report('delayed'));
scheduler.postTask(() => null.property).then(...report('throwing'));
scheduler.postTask(() => 1, { priority: 'soon' }).then(...report('invalid'));
scheduler.postTask(async () => {
  const own = scheduler.yield();
  queueMicrotask(() => console.log('microtask'));
  await own;
  return 'result';
}).then(...report('yielding'));
controller.abort('no need');
