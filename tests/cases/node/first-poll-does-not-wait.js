// hosts: node
// An unreferenced immediate does not keep a poll from waiting. But the first poll never waits.
const { pbkdf2 } = require('node:crypto');

function race(then) {
  pbkdf2('password', 'salt', 200_000, 32, 'sha256', () => {
    console.log('pool');
    setTimeout(then, 5);
  });
  setImmediate(() => console.log('immediate')).unref();
}
race(() => race(() => {}));
