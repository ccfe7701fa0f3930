// hosts: node
// What util.inspect and assert need from the engine.
const util = require('util'), assert = require('assert');
const rejected = Promise.reject(1);
rejected.catch(() => {});
class Point { x = 1; }
console.log(Promise.resolve([1]), new Promise(() => {}), rejected, new Map([[1, 2]]).entries(), new Set([1]).values());
console.log(Object.setPrototypeOf(new Point(), null), Object.assign([1, , 3], { extra: 1 }), Object(1n), new SharedArrayBuffer(1));
console.log(util.inspect(new Proxy({ a: 1 }, { get() { throw new Error(); } }), { showProxy: true }), util.inspect(new WeakSet([Point]), { showHidden: true }));
console.log(Object.keys(util.types).filter((name) => !/Key|External/.test(name)).sort().join(' '));
console.log(util.getSystemErrorName(-2), util.getSystemErrorMessage(-13), util.getCallSites(1)[0].lineNumber);
try { assert.ok(1 + 1 === 3); } catch (error) { console.log(error.message); }
try { assert.deepStrictEqual({ a: [1, 2] }, { a: [1, 3] }); } catch (error) { console.log(error.code, error.actual); }
Error.prepareStackTrace = (_, sites) => sites[0].getLineNumber();
console.log(new Error().stack);
process.env.GYRE_CASE = 1;
console.log(typeof process.env.GYRE_CASE, 'GYRE_CASE' in process.env, { ...process.env }.GYRE_CASE, delete process.env.GYRE_CASE, process.env.GYRE_CASE);
process.env.TZ = 'Asia/Tokyo';
console.log(new Date(0).getHours(), `${process}`, process instanceof require('events'), process.release.name);
