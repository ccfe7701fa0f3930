'use strict';

// random_operations.js SEED...: in the folder named for each seed, applies random file operations and prints each result.
// No path leaves that folder: links point only at its own names, and no path climbs with "..".

const { createHash } = require('node:crypto');
const fs = require('node:fs');

const STEPS = 400;
const NAMES = ['a', 'b', 'c', 'd', 'link'];
const FLAGS = ['r', 'r+', 'w', 'w+', 'wx', 'a', 'a+', 'ax', fs.constants.O_NOFOLLOW, fs.constants.O_DIRECTORY];

let state;
function below(limit) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return Math.floor((state / 2 ** 32) * limit);
}

const pick = (options) => options[below(options.length)];
const plainPath = () => Array.from({ length: pick([1, 1, 1, 2, 2, 3]) }, () => pick(NAMES)).join('/');
const path = () => (below(12) > 0 ? plainPath() : pick(['./', '']) + plainPath() + pick(['/', '/.', '//']));
const size = () => pick([0, 1, 100, 4095, 4096, 4097, below(20000)]);
const text = () => `${below(1000)}`.padEnd(size(), pick(NAMES));
const position = () => pick([null, size()]);
const digest = (bytes) => `${bytes.length}:${createHash('md5').update(bytes).digest('hex').slice(0, 8)}`;

// The size and link count of a directory depend on the file system.
const describe = (stats) => [
  stats.mode.toString(8),
  stats.uid,
  ...(stats.isDirectory() ? [] : [stats.size, stats.nlink]),
];

const open = [];
const descriptor = () => pick(open) ?? 999;

const OPERATIONS = {
  writeFile: () => [[path(), text()]],
  appendFile: () => [[path(), text()]],
  readFile: () => [[path()], digest],
  copyFile: () => [[path(), path(), pick([0, 1])]],
  truncate: () => [[path(), size()]],
  mkdir: () => [[path(), { recursive: below(2) === 0, mode: pick([0o777, 0o700]) }]],
  rmdir: () => [[path()]],
  unlink: () => [[path()]],
  rm: () => [[below(3) > 0 ? 'd/d' : plainPath(), { recursive: true }]],
  // Kernels differ on which error a trailing slash gives here.
  rename: () => [[plainPath(), plainPath()]],
  link: () => [[path(), path()]],
  symlink: () => [[plainPath(), path()]],
  readlink: () => [[path()]],
  readdir: () => [
    [path(), { withFileTypes: true }],
    (all) => all.map((one) => [one.name, one.isFile(), one.isDirectory()]),
  ],
  stat: () => [[path()], describe],
  lstat: () => [[path()], describe],
  access: () => [[path(), below(8)]],
  chmod: () => [[path(), pick([0o700, 0o755, 0o744, 0o777])]],
  utimes: () => {
    const file = path();
    return [[file, 1, below(2 ** 30) / 4], () => fs.statSync(file).mtimeMs];
  },
  realpath: () => [[path()]],
  open: () => [[path(), pick(FLAGS)], (opened) => open.push(opened)],
  close: () => [open.length > 3 ? open.splice(below(open.length), 1) : [999]],
  write: () => [[descriptor(), text(), position()]],
  read: () => {
    const buffer = Buffer.alloc(size());
    return [[descriptor(), buffer, 0, buffer.length, position()], (count) => digest(buffer.subarray(0, count))];
  },
  ftruncate: () => [[descriptor(), size()]],
  fstat: () => [[descriptor()], describe],
};

function step() {
  const name = pick(Object.keys(OPERATIONS));
  const [args, present = (result) => result] = OPERATIONS[name]();
  const shown = args.filter((argument) => typeof argument === 'string' && argument.length < 20);
  try {
    const result = name === 'realpath' ? fs.realpathSync.native(...args) : fs[`${name}Sync`](...args);
    return `${name} ${shown} = ${JSON.stringify(present(result))?.replace(process.cwd(), '')}`;
  } catch (error) {
    return `${name} ${shown} ! ${error.code} ${error.syscall}`;
  }
}

function listTree(folder) {
  return fs.readdirSync(folder).flatMap((name) => {
    const file = `${folder}/${name}`;
    const stats = fs.lstatSync(file);
    const line = `${file} ${describe(stats)} ${stats.isFile() ? digest(fs.readFileSync(file)) : ''}`;
    return stats.isDirectory() ? [line, ...listTree(file)] : [line];
  });
}

const root = process.cwd();
for (const seed of process.argv.slice(2)) {
  process.chdir(`${root}/${seed}`);
  state = Math.imul(Number(seed), 2654435761);
  console.log([`seed ${seed}`, ...Array.from({ length: STEPS }, step), ...listTree('.')].join('\n'));
  for (const left of open.splice(0)) fs.closeSync(left);
}
