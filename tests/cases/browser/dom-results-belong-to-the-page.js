// hosts: browser
new MutationObserver((records) => console.log(String(records instanceof Array))).observe(document.body, { attributes: true });
document.body.id = 'a';
try { document.body.appendChild(1); } catch (error) { console.log(String(error instanceof TypeError)); }
try { new URL('nope'); } catch (error) { console.log(String(error instanceof TypeError)); }
console.log(String(setTimeout instanceof Function), String(new TextEncoder().encode('') instanceof Uint8Array));
