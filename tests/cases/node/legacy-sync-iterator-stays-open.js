// hosts: node node10
// Node 10 does not close a sync iterator that yields a rejected promise to for await, and passes throw() through a
// yield* over one that has no throw method. Current Node closes both.
const ruler = (n, i = 1) => i <= n && Promise.resolve().then(() => { console.log(`round ${i}`); ruler(n, i + 1); });
const repeat = (name, value) => ({
  [Symbol.iterator]() { return this; },
  next: () => ({ value, done: false }),
  return() { console.log(name, 'closed'); return {}; },
});
ruler(9);
(async () => {
  for await (const item of repeat('looped', Promise.reject('rejection'))) console.log('not reached');
})().catch((reason) => console.log('loop throws', reason));
const outer = (async function* () { yield* repeat('delegated', 1); })();
outer.next();
outer.throw(new RangeError()).catch((error) => console.log('yield* throws', error.name));
