'use strict';

// on_jsdom.js PAGE: the usual way to run a page on Node.

const { JSDOM } = require('jsdom');

JSDOM.fromFile(process.argv[2], { runScripts: 'dangerously' });
