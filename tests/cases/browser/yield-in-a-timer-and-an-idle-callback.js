// hosts: browser
// wait: 400
setTimeout(async () => {
  setTimeout(() => console.log('timer'));
  await scheduler.yield();
  console.log('timer resumes');
  requestIdleCallback(async () => {
    setTimeout(() => console.log('second timer'));
    await scheduler.yield();
    console.log('idle callback resumes');
  });
});
