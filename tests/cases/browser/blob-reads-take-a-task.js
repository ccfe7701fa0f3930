// hosts: browser
new Blob(['text']).text().then((text) => console.log(text));
Promise.resolve().then(() => {}).then(() => {}).then(() => console.log('third microtask'));
setTimeout(() => console.log('zero timer'));
