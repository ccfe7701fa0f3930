'use strict';

const { Editor } = require('./editor.js');
const { parse } = require('./parse.js');

/** @typedef {import('acorn').AnyNode} Node */
/** @typedef {import('acorn').Function} FunctionNode */

const FUNCTION_TYPES = new Set(['FunctionDeclaration', 'FunctionExpression', 'ArrowFunctionExpression']);
const FUNCTION_CONSTRUCTOR_TEXT = /^\((?:async )?function\*? anonymous\(/;

/**
 * Parses once and shows each node to each pass.
 * @param {import('./rewriter.js').Pass[]} passes
 * @param {string} source
 * @param {import('./parse.js').SourceKind} kind
 */
function runPasses(passes, source, kind) {
  const parsed = parse(source, kind);
  if (!parsed) return source;
  const editor = new Editor(source, parsed.impliedSemicolons);
  const editableFrom = kind === 'eval' ? constructedBodyStart(source, parsed.program) : 0;
  walk(parsed.program, (node, enclosingFunction) => {
    if (node.end <= editableFrom) return;
    for (const pass of passes) pass.visit(node, editor, enclosingFunction);
  });
  return editor.toString();
}

/**
 * V8 rejects a Function constructor's text if the end of its parameters has moved.
 * @param {string} source
 * @param {import('acorn').Program} program
 * @returns {number} 0 for any other text.
 */
function constructedBodyStart(source, { body: [statement] }) {
  if (!FUNCTION_CONSTRUCTOR_TEXT.test(source) || statement.type !== 'ExpressionStatement') return 0;
  return statement.expression.type === 'FunctionExpression' ? statement.expression.body.start : 0;
}

/**
 * Visits parents before children. It keeps its own stack, as a chain of calls or operators is as deep as it is long.
 * @param {Node} root
 * @param {(node: Node, enclosingFunction: FunctionNode | undefined) => void} visit
 */
function walk(root, visit) {
  /** @type {{ node: Node, enclosingFunction?: FunctionNode }[]} */
  const pending = [{ node: root }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { node } = next;
    visit(node, next.enclosingFunction);
    const enclosingFunction = FUNCTION_TYPES.has(node.type)
      ? /** @type {FunctionNode} */ (node)
      : next.enclosingFunction;
    for (const child of childrenOf(node).reverse()) pending.push({ node: child, enclosingFunction });
  }
}

/** @param {Node} node */
function childrenOf(node) {
  /** @type {Node[]} */
  const children = [];
  for (const field of Object.values(node)) {
    if (isNode(field)) children.push(field);
    else if (Array.isArray(field)) for (const element of field) if (isNode(element)) children.push(element);
  }
  return children;
}

/**
 * @param {any} value
 * @returns {value is Node}
 */
function isNode(value) {
  return typeof value === 'object' && typeof value?.type === 'string';
}

module.exports = { FUNCTION_CONSTRUCTOR_TEXT, childrenOf, runPasses };
