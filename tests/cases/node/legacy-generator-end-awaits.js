// hosts: node node10
// In Node 10 an async generator that runs off its end awaits undefined. A bare return awaits nothing on either host.
const ruler = (n, i = 1) => i <= n && Promise.resolve().then(() => { console.log(`round ${i}`); ruler(n, i + 1); });
ruler(5);
(async function* () {})().next().then(() => console.log('ran off the end'));
(async function* () { return; })().next().then(() => console.log('bare return'));
(async function* () { return undefined; })().next().then(() => console.log('return undefined'));
(async function* () { return Promise.resolve(); })().next().then(() => console.log('return promise'));
