// group: io
// 16 keep-alive clients make 1,500 requests each to a server in the same process.
const http = require('node:http');
const agent = new http.Agent({ keepAlive: true });
let open = 16;
let bytes = 0;
const server = http.createServer((request, response) => {
  response.setHeader('Content-Type', 'application/json');
  response.end(JSON.stringify({ url: request.url }));
});
function ask(left) {
  if (left === 0) {
    if (--open === 0) server.close(() => console.log(bytes));
    return;
  }
  http.get({ host: '127.0.0.1', port: server.address().port, path: `/items/${left}`, agent }, (response) => {
    response.on('data', (chunk) => {
      bytes += chunk.length;
    });
    response.on('end', () => ask(left - 1));
  });
}
server.listen(0, '127.0.0.1', () => {
  for (let i = 0; i < 16; i++) ask(1500);
});
