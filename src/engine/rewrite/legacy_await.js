'use strict';
// The pass that gives async code the microtask timing of V8 6.8, as in Node 10. There, every await resolves a fresh
// promise with its operand, including the awaits implied by `for await`, `yield`, `yield*` and `return`.

const { createLegacyAwaitRuntime } = require('./legacy_await_runtime.js');

const RUNTIME = '__gyreLegacyAwait';
// An async generator needs rewriting even if it has no await. A slash may start a comment before its star.
const MAY_AWAIT = /\bawait\b|\basync\s*(?:function\s*)?[*/]/;
const mayApply = RegExp.prototype.exec.bind(MAY_AWAIT);

/** @type {import('./rewriter.js').Pass} */
const legacyAwait = {
  runtimeName: RUNTIME,
  createRuntime: createLegacyAwaitRuntime,
  mayApply: (source) => mayApply(source) !== null,

  visit(node, editor, enclosingFunction) {
    switch (node.type) {
      case 'AwaitExpression':
        editor.wrapInCall(node.argument, `${RUNTIME}.operand`);
        break;
      case 'ForOfStatement':
        if (!node.await) break;
        editor.wrapInCall(node.right, `${RUNTIME}.loop`, quoteForError(node.right));
        editor.wrap(node.body, '{', `;${RUNTIME}.endLoopBody()}`);
        break;
      case 'YieldExpression':
      case 'ReturnStatement':
        if (!node.argument || !isAsyncGenerator(enclosingFunction)) break;
        if (node.type === 'YieldExpression' && node.delegate) {
          editor.wrapInCall(node.argument, `${RUNTIME}.delegate`, quoteForError(node.argument));
        } else {
          editor.wrapInCall(node.argument, `${RUNTIME}.operand`);
        }
        break;
      case 'FunctionDeclaration':
      case 'FunctionExpression':
        // Running off the end awaits undefined, though a bare `return` does not.
        if (isAsyncGenerator(node)) editor.insert(node.body.end - 1, ';return void 0');
        break;
    }
  },
};

/** @param {import('acorn').Function | undefined} node */
function isAsyncGenerator(node) {
  return node?.async && node.generator;
}

/**
 * Abbreviates an expression much as V8 does in its messages, which would otherwise name the runtime.
 * @param {import('acorn').Expression} expression
 * @returns {string} A string literal.
 */
function quoteForError(expression) {
  /** @type {import('acorn').Expression | import('acorn').Super} */
  let node = expression;
  let suffix = '';
  for (;;) {
    if (node.type === 'ChainExpression') {
      node = node.expression;
    } else if (node.type === 'CallExpression') {
      suffix = `(...)${suffix}`;
      node = node.callee;
    } else if (node.type === 'MemberExpression') {
      const key = nameOf(node.property);
      suffix = (node.computed ? `[${key ?? '...'}]` : `.${key}`) + suffix;
      node = node.object;
    } else {
      return `'${nameOf(node) ?? '(intermediate value)'}${suffix}'`;
    }
  }
}

/** @param {import('acorn').AnyNode} node */
function nameOf(node) {
  if (node.type === 'Identifier') return node.name;
  if (node.type === 'PrivateIdentifier') return `#${node.name}`;
  if (node.type === 'ThisExpression') return 'this';
  if (node.type === 'Literal' && typeof node.value === 'number') return `${node.value}`;
  return undefined;
}

module.exports = { legacyAwait };
