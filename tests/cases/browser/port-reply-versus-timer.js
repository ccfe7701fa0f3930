// hosts: browser
const { port1, port2 } = new MessageChannel();
port1.onmessage = () => {
  port1.postMessage('reply');
  setTimeout(() => console.log('timer'));
};
port2.onmessage = ({ data }) => console.log(data);
onload = () => setTimeout(() => port2.postMessage(''), 30);
