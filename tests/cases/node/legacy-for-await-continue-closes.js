// hosts: node node10
// In Node 10 a for await whose last turn ended in continue calls and awaits return(), though the iterator is done.
const ruler = (n, i = 1) => i <= n && Promise.resolve().then(() => { console.log(`round ${i}`); ruler(n, i + 1); });
const upTo = (name, last, i = 0) => ({
  [Symbol.asyncIterator]() { return this; },
  next: () => ({ value: ++i, done: i > last }),
  return() { console.log(name, 'closed'); return Promise.resolve({}); },
});
async function loop(name, skipped) {
  for await (const i of upTo(name, 2)) if (i === skipped) continue;
  console.log(name, 'done');
}
ruler(7);
loop('continue in the first turn:', 1);
loop('continue in the last turn:', 2);
