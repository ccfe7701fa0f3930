// hosts: node
import { register } from 'node:module';

process.removeAllListeners('warning');
const hooks = `
  export const resolve = (name, context, next) =>
    name === 'greeting' ? { url: 'data:text/javascript,export default "hello"', shortCircuit: true } : next(name);`;
register(`data:text/javascript,${encodeURIComponent(hooks)}`);
console.log((await import('greeting')).default, import.meta.resolve('greeting').slice(0, 5));
