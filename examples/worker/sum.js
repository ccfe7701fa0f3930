addEventListener('message', function sum(event) {
  const last = event.data;
  postMessage('adding');
  let total = 0;
  for (let n = 1; n <= last; n++) total += n;
  postMessage(total);
});
