const say = (...parts) => postMessage(parts.join(' '));
say(typeof window, typeof document, typeof localStorage, typeof Element, typeof alert, typeof requestIdleCallback);
say(typeof fetch, typeof XMLHttpRequest, typeof Worker, typeof structuredClone, typeof crypto.randomUUID());
say(self === globalThis, self instanceof WorkerGlobalScope, self instanceof EventTarget, String(self), name);
say(location.pathname, location.search, location.hash, String(navigator), typeof navigator.hardwareConcurrency);
importScripts('library.js', './library.js');
say('imported', loads);
for (const url of ['missing.js', 'throws.js', 'http://']) {
  try {
    importScripts(url);
  } catch (error) {
    say(url, error.name);
  }
}
setTimeout(async () => {
  say('timer');
  say((await (await fetch('library.js')).text()).length);
  say((await import('./answer.mjs')).default);
});
queueMicrotask(() => say('microtask'));
say('end of script');
