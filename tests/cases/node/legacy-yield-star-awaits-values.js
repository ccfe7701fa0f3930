// hosts: node node10
// In Node 10 yield* awaits each inner result and then its value, unless that is the last. A rejected value is thrown
// back into the inner iterator. Current Node awaits only the result.
const ruler = (n, i = 1) => i <= n && Promise.resolve().then(() => { console.log(`round ${i}`); ruler(n, i + 1); });
const rejected = Promise.reject('rejection');
rejected.catch(() => {});
const values = ['value', Promise.resolve('promise'), rejected];
const inner = {
  [Symbol.asyncIterator]() { return this; },
  next: () => ({ value: values.shift(), done: false }),
  throw(reason) { console.log('inner gets', reason); return { value: Promise.resolve(), done: true }; },
};
const describe = (value) => (value instanceof Promise ? 'a promise' : String(value));
async function* outer() { console.log('yield* gives', describe(yield* inner)); }
ruler(14);
const iterator = outer();
for (let i = 0; i < 3; i++) iterator.next().then((step) => console.log('next gives', describe(step.value)));
