// hosts: node node10
// Node 10's await calls a native promise's then, a round later. Current Node does so only for a subclass's instance.
const ruler = (n, i = 1) => i <= n && Promise.resolve().then(() => { console.log(`round ${i}`); ruler(n, i + 1); });
class Subclass extends Promise {}
function spied(name, promise) {
  promise.then = (...callbacks) => {
    console.log('then of', name);
    return Promise.prototype.then.apply(promise, callbacks);
  };
  return promise;
}
async function wait(name, promise) { await spied(name, promise); console.log('after', name); }
ruler(4);
wait('native', Promise.resolve());
wait('subclass', Subclass.resolve());
