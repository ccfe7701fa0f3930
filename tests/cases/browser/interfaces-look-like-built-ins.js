// Interfaces are data properties before their first use, and what they throw is of the page's own classes.
// hosts: browser
for (const name of ['HTMLMeterElement', 'ResizeObserver']) {
  const { value, ...rest } = Object.getOwnPropertyDescriptor(window, name);
  console.log(value.name, JSON.stringify(rest));
}
window.Range = window.performance = 1;
console.log(Range, performance, delete window.Comment, typeof Comment);

const misuses = [
  () => CustomEvent('name'),
  () => new UIEvent('name', { view: 1 }),
  () => Reflect.get(window, 'navigator', {}),
  () => Reflect.set(window, 'screen', 1, {}),
  () => new BroadcastChannel(),
  () => new BroadcastChannel('name').postMessage(),
  () => Performance.prototype.timeOrigin,
];
for (const misuse of misuses) {
  try {
    misuse();
  } catch (error) {
    console.log(error.constructor === TypeError);
  }
}
