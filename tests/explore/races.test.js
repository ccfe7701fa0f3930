'use strict';

// Four races in published packages, and four of other kinds. Each has a control that no order breaks.

const assert = require('node:assert/strict');
const path = require('node:path');
const { test } = require('node:test');
const { gyre } = require('../support/gyre.js');
const { explore } = require('./support.js');

const cwd = path.join(__dirname, 'races');
/** How soon each is met, and part of what the report must say that it needs. */
const RACES = {
  'agentkeepalive.js': [5, /loop to stall for 20 ms .* timer set at .*_http_agent\.js:\d+/],
  'jfs.js': [5, /Store\.js:\d+ to finish 2\d ms late/],
  'mkdirp.js': [5, /2\d ms/],
  'write-file-atomic.js': [5, /to finish 2\d ms late/],
  'search-box/index.html': [5, /response to the request at index\.html:14 to arrive \d+ ms late/],
  'half-written.js': [30, /write of the `writeFile` on settings\.json to take effect only after/],
  'joined-messages.js': [30, /news from a socket.* to arrive \d+ ms late|stall/],
  'lost-update.js': [30, /to run next/],
};

for (const [file, [soon, need]] of Object.entries(RACES)) {
  test(`${file} is found, shrunk and replayed`, async () => {
    const report = await explore(['--runs', `${soon}`, file], { cwd });
    const race = report.outcomes.find((outcome) => outcome.exit !== 0);
    assert.equal(report.exit, 1);
    assert.equal(report.outcomes[0].exit, 0);
    assert.match([...race.stdout, ...race.stderr].join('\n'), /RACE: /);
    assert.match(race.needs.join('\n'), need);
    assert.ok(race.needs.length <= 4, race.needs.join('\n'));
    for (let time = 0; time < 10; time++) {
      const { lines, exit } = await gyre(['--schedule', race.schedule, file], { cwd });
      assert.deepEqual([lines, exit], [race.stdout, race.exit]);
    }
  });

  test(`the control of ${file} never fails`, async () => {
    const report = await explore(['--runs', soon === 5 ? '200' : '50', file.replace('index', 'fixed')], {
      cwd,
      env: { CONTROL: '1' },
    });
    assert.deepEqual([report.exit, report.outcomes.length], [0, 1]);
  });
}
