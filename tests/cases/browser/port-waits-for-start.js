// hosts: browser
const { port1, port2 } = new MessageChannel();
port1.addEventListener('message', ({ data }) => {
  console.log('got', data);
  if (data === 'b') port1.close();
});
for (const text of ['a', 'b', 'c']) port2.postMessage(text);
setTimeout(() => {
  console.log('starts');
  port1.start();
}, 40);
