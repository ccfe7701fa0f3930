// hosts: node
// A signal comes in the next poll, once for each delivery. Its listener does not keep the loop alive.
process.on('SIGINT', () => console.log('never'));
process.on('SIGUSR2', (name, number) => { console.log(name, number); process.nextTick(() => console.log('tick')); });
try { process.on('SIGKILL', () => {}); } catch ({ code, syscall }) { console.log(code, syscall); }
setTimeout(() => {
  process.kill(process.pid, 'SIGUSR2');
  process.kill(process.pid, 'SIGUSR2');
  setImmediate(() => console.log('immediate'));
  console.log('sent');
}, 1);
