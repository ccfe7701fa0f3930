// hosts: browser
console.log('array', new Event('name').composedPath() instanceof Array);
