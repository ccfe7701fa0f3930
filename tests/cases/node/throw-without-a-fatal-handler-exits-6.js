// With Node's own handler gone, no listener hears of the error.
// hosts: node
process.on('uncaughtException', () => console.log('heard'));
process.on('exit', () => console.log('exit'));
console.log('before');
process._fatalException = null;
throw new Error('unheard');
