// hosts: browser
import('./fixture-counter.mjs').then(() => {
  import('./fixture-counter.mjs').then(() => console.log('cached import'));
  setTimeout(() => console.log('timer'));
  Promise.resolve().then().then().then().then().then().then(() => console.log('sixth microtask'));
});
