// hosts: browser
for (const at of ['loadstart', 'progress', 'load']) {
  const request = new XMLHttpRequest();
  const seen = [];
  for (const type of ['readystatechange', 'loadstart', 'progress', 'abort', 'load', 'loadend']) {
    request.addEventListener(type, () => {
      seen.push(`${type} ${request.readyState}`);
      if (type === at) request.abort();
    });
  }
  request.open('GET', 'fixture-text.txt');
  request.send();
  setTimeout(() => console.log(seen.join(', ')), 150);
}
