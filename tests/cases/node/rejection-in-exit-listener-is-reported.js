// hosts: node
// The drain after a natural exit still reports rejections.
const say = (text) => () => console.log(text);
process.on('unhandledRejection', (reason) => console.log('unhandled', reason));
process.on('exit', () => { Promise.reject('late'); Promise.resolve().then(say('then')); });
