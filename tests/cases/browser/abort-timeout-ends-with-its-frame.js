// A timeout signal is a timer of the window that made it.
// hosts: browser
const [kept, removed] = [0, 1].map(() => document.body.appendChild(document.createElement('iframe')));
const signals = [kept, removed].map((frame) => frame.contentWindow.AbortSignal.timeout(1));
removed.remove();
setTimeout(() => console.log(signals.map((signal) => signal.aborted).join()), 30);
