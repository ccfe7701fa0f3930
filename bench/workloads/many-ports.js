// group: applications
// 500 channels carry requests and replies that hold nested data.
let open = 500;
let replies = 0;
for (let id = 0; id < open; id++) {
  const { port1: client, port2: server } = new MessageChannel();
  server.onmessage = ({ data }) => server.postMessage({ request: data, result: [data.step, 'ok'] });
  client.onmessage = ({ data }) => {
    replies++;
    if (data.request.step < 200) return client.postMessage({ id, step: data.request.step + 1 });
    client.close();
    server.close();
    if (--open === 0) console.log(replies);
  };
  client.postMessage({ id, step: 1 });
}
