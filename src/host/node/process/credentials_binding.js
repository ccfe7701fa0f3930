'use strict';

const { credentials } = require('./process.native');
const { process } = require('../realm/process_object.js');
const { unsupportedMembers } = require('../realm/unsupported.js');

module.exports = {
  implementsPosixCredentials: true,
  /** @param {string} name */
  safeGetenv: (name) => process.env[name],
  getTempDir: () => (process.env.TMPDIR || process.env.TMP || process.env.TEMP)?.replace(/(?<=.)\/$/, ''),
  getuid: () => credentials()[0],
  geteuid: () => credentials()[1],
  getgid: () => credentials()[2],
  getegid: () => credentials()[3],
  getgroups: () => [...new Set([...credentials()[4], credentials()[3]])],
  ...unsupportedMembers('process', ['initgroups', 'setgroups', 'setegid', 'seteuid', 'setgid', 'setuid']),
};
