// hosts: browser
// A frame has an empty document until its own arrives.
const frame = document.createElement('iframe');
frame.src = 'fixture-empty.js';
document.body.append(frame);
console.log('body', frame.contentDocument.body !== null);
