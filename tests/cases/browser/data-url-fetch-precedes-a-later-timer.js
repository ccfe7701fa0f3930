// hosts: browser
// A data: URL needs no other process, so its response is an ordinary task.
const order = [];
fetch('data:,text').then(() => order.push('fetch'));
setTimeout(() => order.push('timer'));
setTimeout(() => console.log('order', order.join()), 100);
