// hosts: browser
const controller = new TaskController({ priority: 'user-blocking' });
scheduler.postTask(async () => {
  setTimeout(() => console.log('timer'));
  await scheduler.yield();
  console.log('resumes while urgent');
  scheduler.postTask(() => console.log('background task'), { priority: 'background' });
  const resumed = scheduler.yield();
  controller.setPriority('background');
  await resumed;
  console.log('resumes in the background');
}, { signal: controller.signal });
