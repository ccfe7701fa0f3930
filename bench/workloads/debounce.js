// group: applications
// 2,000 inputs, each debounced by refreshing one timer and guarded by replacing another.
const inputs = Array.from({ length: 2000 }, () => ({ quiet: setTimeout(() => settled++, 60_000), guard: undefined }));
let settled = 0;
let keystrokes = 0;
(function type() {
  for (const input of inputs) {
    input.quiet.refresh();
    clearTimeout(input.guard);
    input.guard = setTimeout(() => settled++, 30_000).unref();
    keystrokes++;
  }
  if (keystrokes < 1_000_000) return setImmediate(type);
  for (const input of inputs) clearTimeout(input.quiet);
  console.log(keystrokes, settled);
})();
