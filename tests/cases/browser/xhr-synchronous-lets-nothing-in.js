// hosts: browser
setTimeout(() => console.log('zero timer'));
queueMicrotask(() => console.log('microtask'));
const request = new XMLHttpRequest();
for (const type of ['readystatechange', 'loadstart', 'progress', 'load', 'loadend']) {
  request.addEventListener(type, () => console.log(type, request.readyState));
}
request.open('GET', 'fixture-text.txt', false);
request.send();
console.log(request.status, request.responseText.trim());
request.open('GET', 'fixture-absent.txt', false);
request.send();
console.log(request.status);
