// hosts: browser
// wait: 500
function abortAt(state) {
  const request = new XMLHttpRequest();
  const seen = [];
  for (const type of ['readystatechange', 'loadstart', 'abort', 'load', 'error', 'loadend']) {
    request.addEventListener(type, () => {
      seen.push(`${type} ${request.readyState}`);
      if (type === 'readystatechange' && request.readyState === state) request.abort();
    });
  }
  request.open('GET', 'fixture-text.txt');
  request.send();
  if (state === 'sent') request.abort();
  setTimeout(() => console.log(`${state}: ${seen.join(', ')}; ends in ${request.readyState} with ${request.status}`), 250);
}
for (const state of ['sent', 1, 2, 3, 4]) abortAt(state);
