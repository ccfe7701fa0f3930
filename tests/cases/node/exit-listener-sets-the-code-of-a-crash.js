// hosts: node node10
// An exit listener can replace the code of an uncaught error.
process.exitCode = 5;
process.on('exit', (code) => { console.log('exit', code); process.exitCode = 9; });
setTimeout(() => { throw new Error('fatal'); });
