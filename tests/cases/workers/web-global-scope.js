// hosts: browser
// wait: 1500
// A worker has timers, fetch and scripts of its own, and no DOM.
const worker = new Worker('scripts/scope.js?q=1#h', { name: 'helper' });
worker.onmessage = ({ data }) => console.log(data);
