// hosts: browser
const request = new XMLHttpRequest();
request.onabort = () => console.log('abort');
request.onload = () => console.log('load', request.response.answer, String(request.response instanceof Object), request.getResponseHeader('Content-Type'));
request.upload.onloadstart = request.upload.onabort = ({ type, total }) => console.log('upload', type, total);
request.open('POST', 'fixture-text.txt');
request.send('four');
request.open('GET', 'fixture-data.json');
request.responseType = 'json';
request.send();
try {
  request.send();
} catch (error) {
  console.log('second send:', error.name);
}
