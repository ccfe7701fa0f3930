// hosts: browser
const { port1, port2 } = new MessageChannel();
port1.onmessage = ({ data }) => {
  console.log('port', data);
  if (data < 3) port2.postMessage(data + 1);
  setTimeout(() => console.log('timer after', data));
};
onload = () => setTimeout(() => port2.postMessage(1), 30);
