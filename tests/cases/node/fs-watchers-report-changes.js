// hosts: node
// Each change waits for the report of the one before. Closing the watchers lets the program end.
const fs = require('fs');
const { once } = require('events');
const folder = fs.mkdtempSync(`${require('os').tmpdir()}/case-`);
const file = `${folder}/file`;
(async () => {
  const watcher = fs.watch(folder);
  const descriptor = fs.openSync(file, 'w');
  console.log(await once(watcher, 'change'));
  fs.writeSync(descriptor, 'text');
  console.log(await once(watcher, 'change'));
  fs.unlinkSync(file);
  console.log(await once(watcher, 'change'));
  watcher.close();
  try { fs.watch(file); } catch (error) { console.log(error.code, error.syscall); }

  const poller = fs.watchFile(file, { interval: 5 }, (now, before) => console.log(before.size, now.size));
  await once(poller, 'change');
  fs.writeFileSync(`${file}.new`, 'longer');
  fs.renameSync(`${file}.new`, file);
  await once(poller, 'change');
  fs.rmSync(folder, { recursive: true });
  await once(poller, 'change');
  fs.unwatchFile(file);
})();
