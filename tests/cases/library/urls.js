// hosts: node
// Parsing, setters, file URLs and international names.
const url = require('url');
const attempt = (action) => { try { console.log(action()); } catch (error) { console.log(error.name, error.code, error.input, error.base); } };
const address = new URL('../a b?q=1 2#é', 'https://user:pw@測試.example:8443/x/y/z');
console.log(address);
for (const [part, value] of Object.entries({ protocol: 'http', port: '80', host: 'h:x', hostname: 'a b', username: '@', pathname: '%zz/..', search: 'k=é', hash: '' })) {
  address[part] = value;
  console.log(address.href);
}
attempt(() => new URL('no scheme'));
attempt(() => new URL('/a', 'no base'));
attempt(() => { address.href = 'bad'; });
console.log(URL.canParse('a:b'), URL.canParse('/b'), URL.parse('/b'), new URL('blob:https://a.example/id').origin);
for (const path of ['/a b/é#?%\\\n[~]|^"/', '/']) attempt(() => [url.pathToFileURL(path).href, url.fileURLToPath(url.pathToFileURL(path)) === path]);
attempt(() => [url.pathToFileURL('C:\\a b\\c', { windows: true }).href, url.pathToFileURL('\\\\host\\share\\c', { windows: true }).href]);
console.log(url.domainToASCII('測試.example'), url.domainToUnicode('xn--g6w251d.example'), JSON.stringify(url.domainToASCII('a b')));
const full = new URL('https://u:p@xn--g6w251d.example:1/p?q#f');
for (const options of [{ unicode: true }, { auth: false }, { search: false, fragment: false }]) console.log(url.format(full, options));
