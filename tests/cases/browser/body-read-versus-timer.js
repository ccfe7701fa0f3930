// hosts: browser
new Response('made').text().then((text) => console.log(text));
setTimeout(() => console.log('zero timer'));
Promise.resolve().then(() => {}).then(() => {}).then(() => console.log('third microtask'));
