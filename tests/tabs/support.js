'use strict';

/** The lines of each tab, by its name. */
function byTab(lines, names) {
  const found = Object.fromEntries(names.map((name) => [name, []]));
  for (const line of lines) {
    const [, name, text] = /^\[(.*?)\] (.*)$/s.exec(line);
    found[name].push(text);
  }
  return found;
}

/** Each pairing of a process model and a world. */
const MODES = ['tab', 'site'].flatMap((unit) => [
  ['--process-per', unit],
  ['--process-per', unit, '--virtual'],
]);

module.exports = { MODES, byTab };
