console.log('counter module');
export let count = 0;
export const add = () => ++count;
export const file = import.meta.url.split('/').pop();
