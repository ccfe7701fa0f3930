'use strict';

// The binding of llhttp reports the same heads, bodies and errors as Node's, for a stream that arrives in pieces.

const { HTTPParser } = require('node:_http_common');

const PIECES = ['\r\n', '\n', '\r', ' ', '\t', ':', ';', '0', 'f', '\xe9'];
const HEADERS = [
  'Host: a',
  'X-Empty:',
  'X-Padded:  v \t',
  `X-Long: ${'v'.repeat(100)}`,
  'Connection: close',
  'Connection: keep-alive',
  'Connection: upgrade\r\nUpgrade: b',
];
const CHUNKED = 'Transfer-Encoding: chunked\r\n\r\n';
const BODIES = [
  '\r\n',
  'Content-Length: 5\r\n\r\nhello',
  `${CHUNKED}3;a=b\r\nabc\r\n1\r\nd\r\n0\r\n\r\n`,
  `${CHUNKED}1\r\na\r\n0\r\nX-Sum: 1\r\nX-None:\r\n\r\n`,
];

exports.isCompared = true;

exports.generate = (random) => {
  const isRequest = random.oneIn(2);
  const version = () => random.pick(['HTTP/1.1', 'HTTP/1.1', 'HTTP/1.0']);
  const start = () =>
    isRequest
      ? `${random.pick(['GET /', 'POST /a?b', 'CONNECT a:1', 'OPTIONS *'])} ${version()}`
      : `${version()} ${random.pick(['200 OK', '204', '101 Switching', '100 Continue', '404 Not found '])}`;
  const message = () => [start(), ...random.list(4, () => random.pick(HEADERS)), random.pick(BODIES)].join('\r\n');
  const stream = message() + random.list(2, message).join('');
  return {
    isRequest,
    largestHead: random.pick([0, 0, 150]),
    leniencies: random.pick([HTTPParser.kLenientNone, HTTPParser.kLenientNone, HTTPParser.kLenientAll]),
    pieces: random.cut(random.oneIn(2) ? random.damage(stream, PIECES) : stream),
  };
};

exports.examine = ({ isRequest, largestHead, leniencies, pieces }) => {
  const seen = [];
  const parser = new HTTPParser();
  parser.initialize(isRequest ? HTTPParser.REQUEST : HTTPParser.RESPONSE, {}, largestHead, leniencies);
  // Node reports some heads in two steps, which the library joins.
  let fields = [];
  let target = '';
  let isUpgraded = false;
  parser[HTTPParser.kOnHeaders] = (more, url) => {
    fields.push(...more);
    target += url;
  };
  parser[HTTPParser.kOnHeadersComplete] = (major, minor, headers, method, url, ...rest) => {
    seen.push([major, minor, headers ?? fields, method, isRequest && (url ?? target), ...rest]);
    isUpgraded ||= rest[2];
    [fields, target] = [[], ''];
  };
  parser[HTTPParser.kOnBody] = (bytes) => void seen.push(bytes.toString('latin1'));
  parser[HTTPParser.kOnMessageComplete] = () => {
    seen.push({ trailers: fields });
    [fields, target] = [[], ''];
  };
  const note = (result) => seen.push(result instanceof Error ? [result.code, result.reason] : result);
  const isWhole = pieces.every((piece) => {
    note(parser.execute(Buffer.from(piece, 'latin1')));
    return seen.at(-1) === piece.length && !isUpgraded;
  });
  if (isWhole) note(parser.finish());
  parser.close();
  return seen;
};
