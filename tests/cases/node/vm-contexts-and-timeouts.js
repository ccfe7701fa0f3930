// hosts: node
// A context mirrors its sandbox, shares the loop's microtasks unless it has its own, and can be timed out.
const vm = require('vm');
const show = (work) => { try { console.log(work()); } catch (error) { console.log(error.name, error.code, error.message); } };
const sandbox = vm.createContext({ given: 1, 0: 'first', log: console.log });
show(() => vm.runInContext('var a = given + 1; function f() {} let hidden = 3; b = this[0]; delete given; Object.keys(this)', sandbox));
show(() => sandbox);
show(() => vm.runInContext('hidden', sandbox));
show(() => vm.runInContext('"use strict"; undeclared = 1', sandbox));
show(() => [vm.runInNewContext('[]') instanceof Array, vm.runInNewContext('typeof process')]);
show(() => vm.runInContext('for (;;);', sandbox, { timeout: 20 }));
show(() => vm.runInThisContext('6 * 7', { timeout: 60000 }));
show(() => vm.runInNewContext('eval("1")', {}, { contextCodeGeneration: { strings: false } }));
show(() => vm.compileFunction('return a + x', ['x'], { parsingContext: sandbox })(5));
try { vm.runInNewContext('throw new Error("thrown")', {}, 'named.js'); } catch (error) { console.log(error.stack.split('\n').slice(0, 5)); }
const cachedData = new vm.Script('1 + 1').createCachedData();
show(() => [new vm.Script('1 + 1', { cachedData }).cachedDataRejected, new vm.Script('10 + 10', { cachedData }).cachedDataRejected]);
vm.runInContext('Promise.resolve().then(() => log("shared queue"))', sandbox);
vm.runInNewContext('Promise.resolve().then(() => log("own queue"))', { log: console.log }, { microtaskMode: 'afterEvaluate' });
console.log('script end');
