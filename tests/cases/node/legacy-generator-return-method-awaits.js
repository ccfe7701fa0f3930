// hosts: node node10
// generator.return(promise) awaits when its turn in the queue comes, and in Node 10 that takes three rounds.
const ruler = (n, i = 1) => i <= n && Promise.resolve().then(() => { console.log(`round ${i}`); ruler(n, i + 1); });
async function* source() {
  try { yield 'first'; } finally { console.log('finally'); }
}
const show = (name) => (step) => console.log(name, step.value, step.done);
ruler(9);
source().return(Promise.resolve('unstarted')).then(show('return gives'));
const suspended = source();
suspended.next().then(show('next gives'));
suspended.return(Promise.resolve('suspended')).then(show('return gives'));
suspended.return(Promise.reject('closed')).catch((reason) => console.log('return rejects', reason));
