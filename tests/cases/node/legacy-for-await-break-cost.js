// hosts: node node10
// Leaving a for await early awaits return(). An array's wrapper always has one; an iterator with none costs nothing.
const ruler = (n, i = 1) => i <= n && Promise.resolve().then(() => { console.log(`round ${i}`); ruler(n, i + 1); });
const endless = (methods) => ({ [Symbol.asyncIterator]: () => ({ next: () => ({ done: false }), ...methods }) });
async function leave(name, iterable) {
  for await (const item of iterable) break;
  console.log(name);
}
ruler(8);
leave('array', [1]);
leave('async generator', (async function* () { yield 1; })());
leave('no return method', endless({}));
leave('return gives an object', endless({ return: () => ({}) }));
leave('return gives a promise', endless({ return: async () => ({}) }));
