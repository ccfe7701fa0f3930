// hosts: browser
onerror = (message) => { console.log(message); queueMicrotask(() => console.log('microtask of onerror')); };
addEventListener('message', () => { queueMicrotask(() => console.log('microtask')); throw new Error('listener'); });
addEventListener('message', () => console.log('next listener'));
postMessage('');
queueMicrotask(() => { throw new Error('in a microtask'); });
requestAnimationFrame(() => setTimeout(() => { throw { a: 1 }; }, 50));
