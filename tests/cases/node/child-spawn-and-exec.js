// hosts: node
const { spawn, spawnSync, exec, execSync, execFile } = require('node:child_process');
const { once } = require('node:events');
const brief = ({ status, signal, stdout, stderr, error }) => console.log(status, signal, stdout?.length > 99 ? 'long' : `${stdout}`, `${stderr}`, error?.code);
brief(spawnSync('sh', ['-c', 'cat; echo $NAME >&2; pwd; exit 3'], { input: 'in ', env: { NAME: 'value', PATH: process.env.PATH }, cwd: '/' }));
brief(spawnSync('cat', { input: Buffer.alloc(900_000) }));
brief(spawnSync('no-such-program'));
brief(spawnSync('sleep', ['9'], { timeout: 50, killSignal: 'SIGKILL' }));
console.log(spawnSync('yes', { maxBuffer: 1000 }).error.code, Object.keys(spawnSync('true')));
try { execSync('exit 7'); } catch ({ status, message }) { console.log(status, message); }
(async () => {
  const cat = spawn('cat');
  for (const event of ['spawn', 'close']) cat.on(event, (...args) => console.log(event, args));
  cat.stdout.on('data', (data) => console.log(`${data}`));
  cat.stdin.end('through cat');
  await once(cat, 'close');
  const sleeper = spawn('sleep', ['9']);
  console.log(sleeper.kill('SIGHUP'), await once(sleeper, 'exit'), sleeper.kill());
  const missing = spawn('no-such-program', ['x']).on('error', ({ code, syscall, spawnargs }) => console.log(code, syscall, spawnargs));
  console.log(missing.pid, await new Promise((resolve) => missing.on('close', resolve)));
  const first = spawn('echo', ['piped']);
  const second = spawn('tr', ['a-z', 'A-Z'], { stdio: [first.stdout, 'pipe', 'ignore'] });
  console.log(`${await second.stdout.toArray()}`);
  await new Promise((resolve) => exec('echo out; echo err >&2; exit 2', (error, ...texts) => resolve(console.log(error.code, texts))));
  await new Promise((resolve) => execFile('sleep', ['9'], { timeout: 20 }, ({ killed, signal }) => resolve(console.log(killed, signal))));
  spawn('sleep', ['1'], { stdio: 'ignore', detached: true }).on('exit', () => console.log('never')).unref();
})();
