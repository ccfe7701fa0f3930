// hosts: node
// The methods and fields of Timeout and Immediate.
const say = (text) => () => console.log(text);
const { promisify } = require('util');
const timer = setTimeout(function (a, b) { console.log('fired', a, b, this === timer, timer._destroyed); }, 1.5, 'a', 'b');
console.log(timer.hasRef(), timer.unref().hasRef(), timer.ref() === timer, timer._idleTimeout, timer._repeat, +timer === +timer);
clearTimeout(`${+setTimeout(say('cleared by string'))}`);
clearInterval(+setInterval(say('cleared by number')));
setTimeout(say('closed')).close();
setImmediate(say('disposed'))[Symbol.dispose]();
for (const odd of [undefined, null, {}, 12345, setImmediate(() => {})]) clearTimeout(odd);
console.log(process.getActiveResourcesInfo().filter((type) => /Timeout|Immediate/.test(type)));
for (const schedule of [setTimeout, setInterval, setImmediate, process.nextTick, queueMicrotask]) {
  try { schedule('code'); } catch (error) { console.log(schedule.name, schedule.length, error.code); }
}
process.nextTick(function () { console.log(arguments.length); }, undefined);
process.nextTick((...args) => console.log(args), 1, 2, 3, 4, 5);
promisify(setTimeout)(20, 'promised').then((value) => {
  const immediate = setImmediate(() => console.log(value, timer._destroyed, immediate.hasRef(), immediate._destroyed));
});
