'use strict';

// The status line and headers of a response, as libcurl passes them on.

/** @param {string} text */
function parseHead(text) {
  const [statusLine, ...lines] = text.split(/\r?\n/);
  const [, status = 0, statusText = ''] = /^\S+ +(\d{3}) ?(.*)/.exec(statusLine) ?? [];
  /** @type {[name: string, value: string][]} */
  const headers = [];
  for (const line of lines) {
    const [, name, value = ''] = /^([\w!#$%&'*+.^`|~-]+)[\t ]*:[\t ]*([^\0\r]*[^\0\r\t ])?/.exec(line) ?? [];
    if (name && !/^set-cookie2?$/i.test(name)) headers.push([name.toLowerCase(), value]);
  }
  return { status: Number(status), statusText, headers };
}

module.exports = { parseHead };
