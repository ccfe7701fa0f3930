// hosts: browser
// wait: 500
(async () => {
  const response = await fetch('fixture-text.txt');
  const copy = response.clone();
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  console.log((await reader.read()).value.trim(), String((await reader.read()).done), String(response.bodyUsed));
  await response.text().catch((error) => console.log('second read:', String(error instanceof TypeError)));
  await copy.json().catch((error) => console.log('not JSON:', String(error instanceof SyntaxError)));

  const controller = new AbortController();
  const aborted = await fetch('fixture-data.json', { signal: controller.signal });
  controller.abort();
  await aborted.json().catch((error) => console.log('after abort:', error.name));

  setTimeout(() => console.log('zero timer'));
  const made = new Response(new URLSearchParams({ a: '1 2' }));
  console.log(await made.text(), made.headers.get('content-type'));
})();
