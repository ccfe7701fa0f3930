'use strict';
// Finds the scopes of a program, what each declares, and who reads and writes that.

const { childrenOf } = require('./run_passes.js');

/** @typedef {import('acorn').AnyNode} Node */
/** @typedef {'var' | 'let' | 'const' | 'function' | 'class' | 'parameter' | 'import'} BindingKind */

/**
 * @typedef {object} Binding
 * @property {string} name
 * @property {BindingKind} kind
 * @property {Scope} scope
 * @property {number} readyAt The offset from which reading it cannot throw,
 * @property {number} readyUntil and where that ends: another case of a switch may have skipped the declaration.
 * @property {boolean} isCaptured Another function uses it.
 * @property {boolean} isReassigned
 */

/** The code that one call runs: a program, a function, a static block or the value of a field. */
class Body {
  /** @type {{ offset: number, binding: Binding }[]} in order */
  writes = [];
  /** @type {Map<string, number>} how often each name is declared by `var`, `function` or a parameter */
  hoisted = new Map();
  usesEval = false;
  usesForAwait = false;
  usesFinally = false;

  /**
   * @param {Node} node
   * @param {Body | undefined} outer
   */
  constructor(node, outer) {
    this.node = node;
    this.outer = outer;
  }
}

class Scope {
  /** @type {Map<string, Binding>} */
  bindings = new Map();
  /** @type {Scope} the one that takes `var` declarations */
  top = this;
  /** A name here may be a property of any object. */
  isInWith = false;

  /**
   * @param {Node} node
   * @param {Scope | undefined} parent
   * @param {Body} body
   */
  constructor(node, parent, body) {
    this.node = node;
    this.parent = parent;
    this.body = body;
    if (parent?.body === body) this.top = parent.top;
    this.isInWith = node.type === 'WithStatement' || (parent?.isInWith ?? false);
  }

  /** @param {string} name */
  find(name) {
    for (let scope = /** @type {Scope | undefined} */ (this); scope; scope = scope.parent) {
      const binding = scope.bindings.get(name);
      if (binding) return binding;
    }
    return undefined;
  }
}

/**
 * @param {Node} pattern
 * @returns {import('acorn').Identifier[]} the variables that it assigns to
 */
function targetsOf(pattern) {
  switch (pattern.type) {
    case 'Identifier':
      return [pattern];
    case 'ArrayPattern':
      return pattern.elements.flatMap((element) => (element ? targetsOf(element) : []));
    case 'ObjectPattern':
      return pattern.properties.flatMap((part) => targetsOf(part.type === 'Property' ? part.value : part));
    case 'AssignmentPattern':
      return targetsOf(pattern.left);
    case 'RestElement':
      return targetsOf(pattern.argument);
    default:
      return [];
  }
}

/**
 * Whether the child is a name that refers to no variable, as `b` in `a.b`.
 * @param {any} parent
 * @param {Node} child
 */
function isPlainName(parent, child) {
  if (child === parent.label) return true;
  return !parent.computed && (child === parent.property || (child === parent.key && !parent.shorthand));
}

class Scopes {
  /** @type {Map<Node, Scope>} for each node that opens a scope, that one; for other statements, the one they are in */
  byNode = new Map();
  /** @type {Map<Node, Node>} of each function and class */
  parents = new Map();
  /** @type {number[]} where functions and classes start, in order */
  functionStarts = [];
  /** @type {{ name: import('acorn').Identifier, scope: Scope, use: 'read' | 'declare' | 'assign' }[]} */
  #uses = [];
  /** @type {Scope[]} */
  #scopesWithEval = [];
  /** @type {Set<Body>} */
  #writers = new Set();

  /** @param {import('acorn').Program} program */
  constructor(program) {
    /** @type {[node: Node, parent: Node, scope: Scope][]} */
    const pending = [[program, program, new Scope(program, undefined, new Body(program, undefined))]];
    for (let next = pending.pop(); next; next = pending.pop()) {
      const [node, parent, outer] = next;
      const scope = this.#open(node, parent, outer);
      this.#note(node, parent, scope, outer);
      for (const child of childrenOf(node).reverse()) {
        if (!isPlainName(node, child)) pending.push([child, node, this.#scopeOfChild(node, child, scope, outer)]);
      }
    }
    this.#resolve();
    this.functionStarts.sort((left, right) => left - right);
  }

  /**
   * @param {Node} node
   * @param {any} parent
   * @param {Scope} outer
   */
  #open(node, parent, outer) {
    switch (node.type) {
      case 'FunctionDeclaration':
      case 'FunctionExpression':
      case 'ArrowFunctionExpression':
      case 'StaticBlock':
        return new Scope(node, outer, new Body(node, outer.body));
      case 'BlockStatement':
        // The braces of a function, loop or catch clause share its scope, unless they may hide one of its names.
        return node === parent.body && parent === outer.node && (outer === outer.top || parent.type === 'CatchClause')
          ? outer
          : new Scope(node, outer, outer.body);
      case 'ForStatement':
      case 'ForInStatement':
      case 'ForOfStatement':
      case 'CatchClause':
      case 'SwitchStatement':
      case 'WithStatement':
        return new Scope(node, outer, outer.body);
      default:
        return outer;
    }
  }

  /**
   * @param {Node} node
   * @param {Node} child
   * @param {Scope} scope
   * @param {Scope} outer
   */
  #scopeOfChild(node, child, scope, outer) {
    if (node.type === 'SwitchStatement' && child === node.discriminant) return outer;
    if (node.type === 'PropertyDefinition' && child === node.value) {
      return new Scope(node, scope, new Body(node, scope.body));
    }
    return scope;
  }

  /**
   * @param {Node} node
   * @param {Node} parent
   * @param {Scope} scope
   * @param {Scope} outer
   */
  #note(node, parent, scope, outer) {
    if (node.type === 'Identifier') {
      this.#uses.push({ name: node, scope, use: 'read' });
      return;
    }
    this.byNode.set(node, scope);
    if (/^(?:Arrow)?Function|^Class[DE]/.test(node.type)) {
      this.parents.set(node, parent);
      this.functionStarts.push(node.start);
    }
    const readyUntil = parent.type === 'SwitchCase' ? parent.end : Infinity;
    switch (node.type) {
      case 'VariableDeclaration':
        for (const { id } of node.declarations) {
          if (node.kind === 'var') this.#declare(id, 'var', scope);
          else this.#declare(id, node.kind === 'let' ? 'let' : 'const', scope, node.end, readyUntil);
        }
        break;
      case 'ClassDeclaration':
        if (node.id) this.#declare(node.id, 'class', scope, node.end, readyUntil);
        break;
      case 'FunctionDeclaration':
      case 'FunctionExpression':
      case 'ArrowFunctionExpression':
        if (node.type === 'FunctionDeclaration' && node.id) this.#declareFunction(node.id, parent, outer);
        for (const parameter of node.params) this.#declare(parameter, 'parameter', scope);
        break;
      case 'CatchClause':
        if (node.param) this.#declare(node.param, 'let', scope, node.body.start);
        break;
      case 'ImportDeclaration':
        for (const { local } of node.specifiers) this.#declare(local, 'import', scope);
        break;
      case 'ForInStatement':
      case 'ForOfStatement':
      case 'AssignmentExpression':
        this.#assign(node.left, scope);
        scope.body.usesForAwait ||= node.type === 'ForOfStatement' && node.await;
        break;
      case 'TryStatement':
        if (node.finalizer) scope.body.usesFinally = true;
        break;
      case 'UpdateExpression':
        this.#assign(node.argument, scope);
        break;
      case 'CallExpression':
        if (node.callee.type === 'Identifier' && node.callee.name === 'eval') this.#scopesWithEval.push(scope);
        break;
    }
  }

  /**
   * @param {import('acorn').Identifier} id
   * @param {Node} parent
   * @param {Scope} scope
   */
  #declareFunction(id, parent, scope) {
    // `if (a) function f() {}` has a block of its own.
    if (parent.type !== 'IfStatement') this.#declare(id, 'function', scope);
    else scope.body.hoisted.set(id.name, Infinity);
  }

  /**
   * @param {Node} pattern
   * @param {BindingKind} kind
   * @param {Scope} from
   */
  #declare(pattern, kind, from, readyAt = 0, readyUntil = Infinity) {
    const scope = kind === 'var' ? from.top : from;
    for (const target of targetsOf(pattern)) {
      const { name } = target;
      if (readyAt === 0) scope.body.hoisted.set(name, (scope.body.hoisted.get(name) ?? 0) + 1);
      const earlier = scope.bindings.get(name);
      if (earlier) {
        earlier.isReassigned = true;
        if (kind === 'function') earlier.kind = kind;
      } else {
        const isReassigned = kind === 'var' || kind === 'import';
        scope.bindings.set(name, { name, kind, scope, readyAt, readyUntil, isCaptured: false, isReassigned });
      }
      this.#uses.push({ name: target, scope: from, use: 'declare' });
    }
  }

  /**
   * @param {Node} pattern
   * @param {Scope} scope
   */
  #assign(pattern, scope) {
    for (const name of targetsOf(pattern)) this.#uses.push({ name, scope, use: 'assign' });
  }

  get hasEvalInWith() {
    return this.#scopesWithEval.some((scope) => scope.isInWith);
  }

  #resolve() {
    for (const { name, scope, use } of this.#uses) {
      const binding = scope.find(name.name);
      // A function's own name is in its node, but is not a use by it.
      if (!binding || (use === 'read' && name === /** @type {any} */ (scope.node).id)) continue;
      binding.isReassigned ||= use === 'assign';
      if (binding.scope.body !== scope.body) {
        binding.isCaptured = true;
      } else if (use !== 'read') {
        scope.body.writes.push({ offset: name.start, binding });
        this.#writers.add(scope.body);
      }
    }
    for (const body of this.#writers) body.writes.sort((left, right) => left.offset - right.offset);
    for (const start of new Set(this.#scopesWithEval)) {
      for (let scope = /** @type {Scope | undefined} */ (start); scope; scope = scope.parent) {
        scope.body.usesEval = true;
        for (const binding of scope.bindings.values()) binding.isCaptured = binding.isReassigned = true;
      }
    }
  }
}

exports.Body = Body;
exports.Scope = Scope;
exports.Scopes = Scopes;
