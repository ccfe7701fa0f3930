'use strict';

// How the console shows values: on one line, in the notation of Chromium's previews. No getter of the page's runs.

const { promiseDetails } = require('../../../engine/promises.native');
const values = require('../../../engine/values.native');
const { implForWrapper } = require('../dom/idl.js');
const { internal } = require('../dom/jsdom.js');

const DOMException = internal('idl/DOMException');
const Node = internal('idl/Node');

const DEEPEST = 4;
const MOST_ITEMS = 100;

/** @param {unknown} value */
const isError = (value) => values.isNativeError(value) || DOMException.is(value);

/** @param {any} node */
function formatNode(node) {
  if (node._attributeList === undefined) return node.data === undefined ? node.nodeName : `"${node.data}"`;
  const attributes = node._attributeList.map((/** @type {any} */ { name, value }) => ` ${name}="${value}"`);
  return `<${node._qualifiedName}${attributes.join('')}>`;
}

/**
 * @param {any} object
 * @param {PropertyKey} key
 * @param {object[]} parents
 */
function formatProperty(object, key, parents) {
  const descriptor = Object.getOwnPropertyDescriptor(object, key);
  if (descriptor === undefined) return 'empty';
  return 'value' in descriptor ? formatValue(descriptor.value, parents) : '(...)';
}

/**
 * @param {number} count
 * @param {(index: number) => string} formatItem
 */
function list(count, formatItem) {
  const shown = Array.from({ length: Math.min(count, MOST_ITEMS) }, (_, index) => formatItem(index));
  return [...shown, ...(count > MOST_ITEMS ? [`... ${count - MOST_ITEMS} more`] : [])].join(', ');
}

/**
 * @param {any} object
 * @param {string} name
 * @param {object[]} parents the object itself is the last
 */
function formatContents(object, name, parents) {
  /** @param {unknown} value */
  const format = (value) => formatValue(value, parents);
  if (
    Array.isArray(object) ||
    (ArrayBuffer.isView(object) && 'length' in object) ||
    /^(NodeList|HTMLCollection)$/.test(name)
  ) {
    const items = list(object.length, (index) => formatProperty(object, index, parents));
    return name === 'Array' ? `[${items}]` : `${name}(${object.length}) [${items}]`;
  }
  if (values.isMap(object) || values.isSet(object)) {
    const [entries = []] = values.previewEntries(object);
    const size = values.isMap(object) ? entries.length / 2 : entries.length;
    const formatPair = (/** @type {number} */ index) =>
      `${format(entries[2 * index])} => ${format(entries[2 * index + 1])}`;
    return `${name}(${size}) {${list(size, values.isMap(object) ? formatPair : (index) => format(entries[index]))}}`;
  }
  if (values.isPromise(object)) {
    const [state, result] = promiseDetails(object);
    return `${name} {${state === 0 ? '<pending>' : `${state === 1 ? '<fulfilled>' : '<rejected>'}: ${format(result)}`}}`;
  }
  const keys = Object.keys(object);
  const properties = list(keys.length, (index) => `${keys[index]}: ${formatProperty(object, keys[index], parents)}`);
  return name === 'Object' ? `{${properties}}` : `${name} {${properties}}`;
}

/**
 * @param {any} value
 * @param {object[]} parents
 * @returns {string}
 */
function formatValue(value, parents = []) {
  if (typeof value === 'function')
    return parents.length > 0 ? `ƒ ${value.name}` : Function.prototype.toString.call(value);
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value !== 'object' || value === null) return Object.is(value, -0) ? '-0' : String(value);
  if (Node.is(value)) return formatNode(implForWrapper(value));
  if (implForWrapper(value)?._globalObject === value) return 'Window';
  if (isError(value)) return (parents.length === 0 && value.stack) || Error.prototype.toString.call(value);
  if (values.isDate(value)) return Date.prototype.toString.call(value);
  if (values.isRegExp(value)) return RegExp.prototype.toString.call(value);
  // A framework's reactive objects are proxies, and reading one could count as a dependency.
  const target = values.isProxy(value) && !implForWrapper(value) ? values.proxyDetails(value)[0] : undefined;
  if (target !== undefined) return formatValue(target, parents);
  const name = implForWrapper(value) ? value[Symbol.toStringTag] : values.constructorName(value);
  if (implForWrapper(value) && /^(URL|Location)$/.test(name)) return `${name} {href: ${value.href}}`;
  if (parents.includes(value)) return '[Circular]';
  return parents.length > DEEPEST ? name : formatContents(value, name, [...parents, value]);
}

/** @type {Record<string, (value: any) => string>} */
const SPECIFIERS = {
  s: (value) => formatValue(value),
  d: (value) => String(typeof value === 'symbol' ? Number.NaN : Number.parseInt(value, 10)),
  i: (value) => SPECIFIERS.d(value),
  f: (value) => String(typeof value === 'symbol' ? Number.NaN : Number.parseFloat(value)),
  o: (value) => formatValue(value),
  O: (value) => formatValue(value),
  c: () => '',
};

/**
 * https://console.spec.whatwg.org/#formatter
 * @param {unknown[]} args
 */
function formatArguments(args) {
  let used = 1;
  const [first] = args;
  if (typeof first !== 'string' || args.length === 1) return args.map((value) => formatValue(value)).join(' ');
  const text = first.replace(/%([sdifoOc%])/g, (whole, letter) => {
    if (letter === '%') return '%';
    return used < args.length ? SPECIFIERS[letter](args[used++]) : whole;
  });
  return [text, ...args.slice(used).map((value) => formatValue(value))].join(' ');
}

module.exports = { formatArguments, formatValue, isError };
