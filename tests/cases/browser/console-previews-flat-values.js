// hosts: browser
console.log([1, 'a', null], { a: 1, b: 'text' }, undefined, true, Symbol('s'));
