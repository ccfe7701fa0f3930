// hosts: browser
const post = (name, options) => scheduler.postTask(() => console.log(name), options);
const controller = new TaskController({ priority: 'background' });
const { signal } = controller;
signal.onprioritychange = (event) => console.log('from', event.previousPriority, 'to', signal.priority);
post('follows 1', { signal });
post('visible');
post('blocking', { priority: 'user-blocking' });
post('fixed', { signal, priority: 'background' });
post('follows 2', { signal });
controller.setPriority('user-blocking');
controller.setPriority('user-blocking');
console.log('script end');
