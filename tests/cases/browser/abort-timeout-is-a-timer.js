// hosts: browser
AbortSignal.timeout(0).onabort = ({ target }) => console.log(target.reason.name, target.reason.message);
setTimeout(() => console.log('zero timer'));
setTimeout = () => console.log('replaced');
AbortSignal.timeout(20).onabort = () => console.log('second');
