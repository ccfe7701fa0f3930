// group: io
// Walks a tree of 85 folders 160 times over, with a stat for each of its 340 files.
const fs = require('node:fs');
const os = require('node:os');
const root = fs.mkdtempSync(`${os.tmpdir()}/gyre-walk-`);
fs.writeFileSync(`${root}/original`, 'x');
function plant(folder, depth) {
  fs.mkdirSync(folder);
  for (let i = 0; i < 4; i++) {
    fs.linkSync(`${root}/original`, `${folder}/file${i}`);
    if (depth > 0) plant(`${folder}/folder${i}`, depth - 1);
  }
}
async function measure(folder) {
  const entries = await fs.promises.readdir(folder, { withFileTypes: true });
  const sizes = await Promise.all(
    entries.map(async (entry) => {
      const path = `${folder}/${entry.name}`;
      return entry.isDirectory() ? measure(path) : (await fs.promises.stat(path)).size;
    }),
  );
  return sizes.reduce((sum, size) => sum + size, 0);
}
(async () => {
  plant(`${root}/tree`, 3);
  let total = 0;
  for (let i = 0; i < 160; i++) total += await measure(`${root}/tree`);
  fs.rmSync(root, { recursive: true });
  console.log(total);
})();
