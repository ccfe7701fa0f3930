'use strict';

// batch.js NAME FIRST COUNT: prints a line for each seed, with what the fuzzer saw.

const { Random } = require('./random.js');

const [name, first, count] = process.argv.slice(2);
const { generate, examine } = require(`./parsers/${name}.js`);

async function main() {
  const lines = [];
  for (let seed = Number(first); lines.length < count; seed++) {
    const input = generate(new Random(seed));
    try {
      lines.push(JSON.stringify((await examine(input)) ?? null));
    } catch (error) {
      console.error(`seed ${seed}, input`, input, error);
      process.exit(1);
    }
  }
  console.log(lines.join('\n'));
}

main();
