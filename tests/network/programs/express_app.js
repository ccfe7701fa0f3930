'use strict';

const http = require('node:http');
const express = require('express');

const app = express();
app.use(express.json());
app.use('/files', express.static(__dirname));
app.get('/users/:id', (request, response) => response.json({ id: request.params.id, ...request.query }));
app.post('/sum', (request, response) => response.status(201).send(`${request.body.reduce((sum, n) => sum + n)}`));
app.get('/slow', (_request, response) => setTimeout(() => response.redirect('/users/late'), 100));
app.use((error, _request, response, _next) => response.status(error.status).send(error.type));

const server = app.listen(0, '127.0.0.1', async () => {
  const base = `http://127.0.0.1:${server.address().port}`;
  async function show(path, body) {
    const method = body ? 'POST' : 'GET';
    const response = await fetch(base + path, { method, body, headers: { 'content-type': 'application/json' } });
    console.log(
      response.status,
      response.headers.get('content-type'),
      JSON.stringify(await response.text()).slice(0, 60),
    );
  }
  await show('/users/7?active=yes');
  await show('/sum', '[1, 2, 3]');
  await show('/sum', '[1, 2');
  await show('/slow');
  await show('/files/express_app.js');
  http.get(`${base}/nowhere`, (response) => {
    console.log(response.resume().statusCode, response.headers['x-powered-by']);
    server.close();
  });
});
