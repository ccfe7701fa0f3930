'use strict';

const fs = require('node:fs');
const path = require('node:path');

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

/** The browser that `CHROMIUM` names, or else the first on the PATH. */
const CHROMIUM =
  process.env.CHROMIUM ||
  NAMES.flatMap((name) => process.env.PATH.split(':').map((folder) => path.join(folder, name))).find(fs.existsSync);

/** Why what needs a browser is skipped, or false. */
const WITHOUT_CHROMIUM = !CHROMIUM && 'Chromium is not installed: put it on the PATH, or set CHROMIUM';

function launchChromium() {
  return require('playwright-core').chromium.launch({
    executablePath: CHROMIUM,
    args: ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'],
  });
}

// `make test` ends with this, so that the skipped tests are not overlooked.
if (require.main === module && WITHOUT_CHROMIUM) console.warn(`The viewer was NOT tested. ${WITHOUT_CHROMIUM}.`);

module.exports = { WITHOUT_CHROMIUM, launchChromium };
