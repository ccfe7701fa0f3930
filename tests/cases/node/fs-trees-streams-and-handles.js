// hosts: node
// Whole trees, streams and file handles, in a temporary folder.
const fs = require('fs');
const { pipeline } = require('stream/promises');
const folder = fs.mkdtempSync(`${require('os').tmpdir()}/case-`);
process.chdir(folder);
const show = async (work) => { try { console.log(await work()); } catch (error) { console.log(error.code, error.syscall, error.message); } };
const tree = (root) => fs.readdirSync(root, { recursive: true }).sort().join(' ');
(async () => {
  await show(() => fs.promises.mkdir('from/deep/er', { recursive: true }));
  await show(() => pipeline(['one\n', 'two\n'.repeat(50000)], fs.createWriteStream('from/deep/lines', { mode: 0o600 })));
  fs.symlinkSync('deep/lines', 'from/link');
  let lines = 0;
  for await (const _ of require('readline').createInterface({ input: fs.createReadStream('from/link') })) lines++;
  console.log(lines);
  fs.cpSync('from', 'copy/sync', { recursive: true, verbatimSymlinks: true });
  await fs.promises.cp('from', 'copy/async', { recursive: true });
  console.log(tree('copy'), fs.readlinkSync('copy/sync/link'), fs.statSync('copy/async/deep/lines').mode.toString(8));
  await show(() => fs.cpSync('from', 'from/deep/again', { recursive: true }));
  await show(() => fs.cpSync('from', 'elsewhere'));
  await show(() => fs.promises.rename('from', 'copy'));
  await show(() => fs.promises.copyFile('from/link', 'copy/sync/deep/lines', fs.constants.COPYFILE_EXCL));
  await show(() => fs.accessSync('from', 8));

  const file = await fs.promises.open('handle', 'w+');
  await file.writev([Buffer.from('abc'), Buffer.from('def')]);
  await file.truncate(5);
  await file.utimes(1, 2.5);
  await file.sync();
  const { bytesRead, buffers } = await file.readv([Buffer.alloc(2), Buffer.alloc(4, '.')], 0);
  const stats = await Promise.all([file.stat(), fs.promises.stat('from/link'), file.stat({ bigint: true })]);
  console.log(bytesRead, buffers.join('|'), stats.map(({ size }) => size), stats[0].mtimeMs);
  await file.close();
  await show(() => file.stat());

  const blob = await fs.openAsBlob('handle');
  console.log(await new Blob([blob.slice(1, 3), '-', blob]).text());
  fs.appendFileSync('handle', 'more');
  await show(() => blob.text());

  console.log((await Array.fromAsync(await fs.promises.opendir('from'), ({ name }) => name)).sort(), fs.globSync('copy/*/deep/l*').sort());
  await fs.promises.rm('copy', { recursive: true });
  fs.rmSync('from', { recursive: true });
  console.log(tree('.'));
  fs.rmSync(folder, { recursive: true });
})();
