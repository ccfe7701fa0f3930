// hosts: node node10
// No exit event follows.
const say = (text) => () => console.log(text);
process.on('exit', say('exit'));
process.on('uncaughtException', () => { console.log('listener'); throw new Error('second'); });
setImmediate(() => { throw new Error('first'); });
