'use strict';
// Inserts the calls by which a traced program reports its statements, calls and variables.
//
// Each call keeps the number of its frame in a variable: 0 if it is not traced, and negated while it is folded. A probe
// tests that variable first, so folded code makes no calls, and `|0` lets V8 keep it as a plain integer.
// A variable that no closure uses is passed to the probe after
// a statement that may have written it, and stays in a register. The others are fetched through their scope's reader,
// a closure that gives the nth of them, the enclosing reader for -1, and the number of its scope for -2.

const { addProbe, addScope } = require('../probes.native');
const { FUNCTION_CONSTRUCTOR_TEXT } = require('./run_passes.js');
const { Scopes } = require('./scopes.js');

/** @typedef {import('acorn').AnyNode} Node */
/** @typedef {import('acorn').Function & Node} FunctionNode */
/** @typedef {import('./scopes.js').Scope} Scope */
/** @typedef {import('./scopes.js').Binding} Binding */
/** @typedef {{ start: number, end: number }} Range */

const RUNTIME = '__gyreTrace';
// See src/trace/gate.h.
const LIVE = '__gyreLive';
const RESULT = '__gyreResult';
const MOST_VALUES = 32;
const LOOPS = new Set(['ForStatement', 'ForInStatement', 'ForOfStatement', 'WhileStatement', 'DoWhileStatement']);
const SILENT_STATEMENTS = new Set(['FunctionDeclaration', 'ImportDeclaration', 'EmptyStatement', 'BlockStatement']);
// What a page's handler attributes put round a function's body.
const HANDLER_ATTRIBUTE = /^\(function \(\) \{ (?:with \(this|return function on)/;
const SPACE_AND_COMMENTS = /(?:\s|(?:\/\/|<!--).*|\/\*[\s\S]*?\*\/)*/y;

/**
 * @template T
 * @param {T[]} sorted
 * @param {(item: T) => boolean} isBefore
 */
function partitionPoint(sorted, isBefore) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isBefore(sorted[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** @type {(key: any) => string} */
function nameOfKey(key) {
  if (key?.type === 'MemberExpression') return key.computed ? '' : nameOfKey(key.property);
  return key?.type === 'PrivateIdentifier' ? `#${key.name}` : `${key?.name ?? key?.value ?? ''}`;
}

/**
 * Where a call keeps what it returns. With `finally` that may be taken back, so it is in an object that helpers can reach.
 * @param {Scope} scope
 */
const resultOf = (scope) => (scope.body.usesFinally ? `${RESULT}.value` : RESULT);

class ProbeWriter {
  #source;
  #kind;
  #editor;
  #scopes;
  #isWrapped;
  #isAttribute;
  /** @type {Map<Scope, number>} */
  #scopeIds = new Map();
  /** @type {Map<Node, string>} by function or program: how its code names the frame, folded loop and count */
  #prefixes = new Map();
  /** @type {Set<Node>} functions whose body cannot go inside a try block */
  #unguarded = new Set();
  /** @type {Set<Node>} the constructors of derived classes, in which reading `this` may throw */
  #derivedConstructors = new Set();
  /** @type {Map<Node, string>} */
  #constructorNames = new Map();
  /** @type {Map<Node, Range>} by block or case: the statement that it is a part of */
  #owners = new Map();

  /**
   * @param {string} source
   * @param {import('./parse.js').SourceKind} kind
   * @param {import('acorn').Program} program
   * @param {import('./rewriter.js').Editor} editor
   */
  constructor(source, kind, program, editor) {
    this.#source = source;
    this.#kind = kind;
    this.#editor = editor;
    this.#scopes = new Scopes(program);
    this.#isAttribute = HANDLER_ATTRIBUTE.test(source);
    this.#isWrapped = this.#isAttribute || FUNCTION_CONSTRUCTOR_TEXT.test(source);
  }

  /** @returns {Range[]} of all functions and classes */
  get functions() {
    return [...this.#scopes.parents.keys()].map(({ start, end }) => ({ start, end }));
  }

  get hasEvalInWith() {
    return !this.#isAttribute && this.#scopes.hasEvalInWith;
  }

  /** @param {Node} node */
  visit(node) {
    const scope = this.#scopes.byNode.get(node);
    if (!scope || (scope.isInWith && !this.#isAttribute)) return;
    if (node.type === 'Program') this.#program(node, scope);
    else if (node.type === 'ClassDeclaration' || node.type === 'ClassExpression') this.#class(node);
    else if (node === scope.body.node && node.type !== 'StaticBlock') this.#function(/** @type {any} */ (node), scope);
    else if (this.#prefixes.has(scope.body.node)) this.#inBody(node, scope);
  }

  /**
   * @param {Node} node
   * @param {Scope} scope
   */
  #inBody(node, scope) {
    if (LOOPS.has(node.type)) this.#loop(/** @type {import('acorn').ForStatement} */ (node), scope);
    switch (node.type) {
      case 'BlockStatement':
        if (node === scope.node) this.#editor.insert(node.start + 1, this.#declareReader(scope));
        if (scope !== scope.top) this.#statements(node.body, scope, this.#owners.get(node) ?? node);
        break;
      case 'IfStatement':
        for (const branch of [node.consequent, node.alternate]) if (branch) this.#branch(branch, scope, node);
        break;
      case 'SwitchStatement':
        for (const { consequent } of node.cases) this.#statements(consequent, scope, node);
        break;
      case 'TryStatement':
        for (const block of [node.handler?.body, node.finalizer]) if (block) this.#owners.set(block, node);
        if (node.handler) this.#catch(node.handler, node);
        if (node.finalizer) this.#finally(node.finalizer, scope);
        break;
      case 'ReturnStatement':
        if (node.argument && scope.body.node.type !== 'Program') this.#result(node.argument, scope);
        break;
      case 'AwaitExpression':
      case 'YieldExpression':
        this.#suspension(node, scope);
        break;
    }
  }

  /**
   * @param {import('acorn').Program} node
   * @param {Scope} scope
   */
  #program(node, scope) {
    const statements = node.body.filter((statement) => !('directive' in statement));
    if (this.#isWrapped || statements.length === 0) return;
    const hasLocals = this.#kind === 'module' || this.#kind === 'commonjs';
    const isGlobal = this.#kind === 'script';
    if (isGlobal) for (const binding of scope.bindings.values()) binding.isCaptured = true;
    const id = this.#idOf(scope);
    const prefix = hasLocals ? '__gyre' : `${RUNTIME}.locals[${id}].`;
    this.#prefixes.set(node, prefix);

    const [probe, values] = this.#entry({ start: node.body[0].start, end: node.body[node.body.length - 1].end }, scope);
    const reader = isGlobal ? this.#reader(scope) : this.#readerAt(scope, Infinity);
    const enter = `${RUNTIME}.on[0]?${RUNTIME}.enter(${probe},${reader},this${values})|0:0`;
    const start = hasLocals
      ? `let ${prefix}Loop=0,${prefix}Count=0,${prefix}Frame=${enter};`
      : this.#run(scope, `${RUNTIME}.locals[${id}]={Loop:0,Count:0,Frame:${enter}}`);
    const leave = this.#run(scope, `${prefix}Frame&&${RUNTIME}.leave(${prefix}Frame,void 0)`);
    const last = statements[statements.length - 1];
    this.#editor.wrap(
      { start: statements[0].start, end: last.end },
      `;${this.#declareReader(scope)}${start}`,
      `;${this.#lastValues(last, scope)}${leave}`,
    );
    this.#statements(statements, scope, { start: 0, end: 0 });
  }

  /** @param {import('acorn').Class & Node} node */
  #class(node) {
    for (const member of node.body.body) {
      if (member.type !== 'MethodDefinition' || member.kind !== 'constructor') continue;
      this.#constructorNames.set(member.value, this.#nameOf(node));
      if (node.superClass) this.#derivedConstructors.add(member.value);
    }
  }

  /**
   * @param {FunctionNode} node
   * @param {Scope} scope
   */
  #function(node, scope) {
    const { body } = node;
    const statements = body.type === 'BlockStatement' ? body.body.filter((it) => !('directive' in it)) : [];
    const isHandlerWrapper = this.#isWrapped && node.start === 1 && !node.id;
    if (isHandlerWrapper || this.#source.slice(body.start, statements[0]?.start ?? 0).includes('use asm')) return;
    this.#prefixes.set(node, '__gyre');
    // In a block a function declaration is lexical, and may not share its name.
    const { hoisted, usesEval } = scope.body;
    for (const { name, kind } of scope.bindings.values()) {
      if (kind === 'function' && (usesEval || hoisted.get(name) !== 1)) this.#unguarded.add(node);
    }

    const isHandler = this.#isWrapped && scope.body.outer?.outer && !this.#prefixes.has(scope.body.outer.node);
    const [probe, values] = this.#entry(isHandler ? (statements[0] ?? node) : node, scope);
    const receiver = this.#mayReadThis(scope) ? 'this' : RUNTIME;
    const result = resultOf(scope);
    const noResult = scope.body.usesFinally ? `{value:${RUNTIME}}` : RUNTIME;
    // The comment is for quoted_functions.js.
    const locals = `/*${probe}*/let __gyreFrame=0,__gyreLoop=0,__gyreCount=0,${RESULT}=${noResult};`;
    const reader = this.#readerAt(scope, Infinity);
    const enter = `if(${LIVE}&&${RUNTIME}.on[0])__gyreFrame=${RUNTIME}.enter(${probe},${reader},${receiver}${values})|0;`;
    const leave = `if(__gyreFrame)${RUNTIME}.leave(__gyreFrame,${result})`;
    const isGuarded = !this.#unguarded.has(node);
    const [open, close] = isGuarded ? this.#keepStatementCount(node, statements) : ['', ''];
    const before = `${open}${locals}${isGuarded ? 'try{' : ''}${this.#declareReader(scope)}${enter}`;
    const after = isGuarded ? `}finally{${leave}}${close}` : `;${leave}`;

    if (body.type !== 'BlockStatement') {
      this.#editor.endStatement(node.end);
      this.#editor.wrap({ start: this.#arrowBodyStart(node), end: node.end }, `{${before}return `, `${after}}`);
      this.#result(body, scope);
    } else if (statements.length === 0) {
      this.#editor.insert(body.end - 1, `;${before}${RESULT}=void 0${after}`);
    } else {
      const last = statements[statements.length - 1];
      const end = `;${this.#lastValues(last, scope)}${result}=void 0${after}`;
      this.#editor.wrap({ start: statements[0].start, end: last.end }, `;${before}`, end);
      this.#statements(statements, scope, { start: 0, end: 0 });
    }
  }

  /**
   * Where V8's errors name a callee that is a function, they say "(intermediate value)" for each of its statements.
   * @param {FunctionNode} node
   * @param {Node[]} statements
   * @returns {[open: string, close: string]}
   */
  #keepStatementCount(node, statements) {
    if (/** @type {any} */ (this.#scopes.parents.get(node)).callee !== node) return ['', ''];
    const counted = statements.filter(({ type }) => type !== 'FunctionDeclaration' && type !== 'EmptyStatement');
    return ['{', `}${'{}'.repeat(Math.max(counted.length - 1, 0))}`];
  }

  /**
   * Where the expression after the arrow starts, with its parentheses.
   * @param {FunctionNode} node
   */
  #arrowBodyStart(node) {
    for (let offset = node.params.at(-1)?.end ?? node.start; ; offset++) {
      offset = this.#skipSpace(offset);
      if (this.#source.startsWith('=>', offset)) return this.#skipSpace(offset + 2);
    }
  }

  /** @param {number} offset */
  #skipSpace(offset) {
    SPACE_AND_COMMENTS.lastIndex = offset;
    SPACE_AND_COMMENTS.test(this.#source);
    return SPACE_AND_COMMENTS.lastIndex;
  }

  /** @param {Scope} scope */
  #mayReadThis(scope) {
    let { body } = scope;
    while (body.outer && body.node.type === 'ArrowFunctionExpression') body = body.outer;
    // Evaluated text may be inside any function.
    return !this.#derivedConstructors.has(body.node) && (body.outer !== undefined || this.#kind !== 'eval');
  }

  /** @param {Node} node a function or class */
  #nameOf(node) {
    /** @type {any} */
    const parent = this.#scopes.parents.get(node);
    const given = /** @type {any} */ (node).id ?? (parent.computed ? undefined : (parent.id ?? parent.key));
    return this.#constructorNames.get(node) ?? nameOfKey(given ?? (parent.operator === '=' ? parent.left : undefined));
  }

  /**
   * @param {Range} range
   * @param {Scope} scope
   */
  #entry(range, scope) {
    const given = [...scope.bindings.values()].filter(({ kind }) => kind === 'parameter' || kind === 'function');
    return this.#addProbe(range, scope, given.filter((binding) => !this.#isInReader(binding)).slice(0, MOST_VALUES));
  }

  /**
   * @param {Node[]} statements
   * @param {Scope} scope
   * @param {Range} owner all that may have run just before the first
   */
  #statements(statements, scope, owner) {
    let from = owner;
    for (const statement of statements) {
      if (!SILENT_STATEMENTS.has(statement.type)) {
        this.#statement(statement, scope, from, '', '');
        from = statement;
      } else if (statement.type === 'BlockStatement') {
        from = { start: Math.min(from.start, statement.start), end: Math.max(from.end, statement.end) };
        this.#owners.set(statement, from);
      }
    }
  }

  /**
   * @param {Node} statement
   * @param {Scope} scope
   * @param {Range} owner
   */
  #branch(statement, scope, owner) {
    if (statement.type === 'BlockStatement') this.#owners.set(statement, owner);
    else this.#statement(statement, scope, owner, '{', '}');
  }

  /**
   * @param {Node} statement
   * @param {Scope} scope
   * @param {Range} from what may have run since the last probe
   * @param {string} open
   * @param {string} close
   */
  #statement(statement, scope, from, open, close) {
    let before = `${open};${this.#probe('reach', this.#headOf(statement), scope, from)}`;
    if (statement.type === 'ReturnStatement' && (!statement.argument || scope.body.node.type === 'Program')) {
      const isGuarded = scope.body.node.type !== 'Program' && !this.#unguarded.has(scope.body.node);
      before += isGuarded ? `${resultOf(scope)}=void 0;` : `if(__gyreFrame)${RUNTIME}.leave(__gyreFrame,void 0);`;
    }
    const mayEndFold = LOOPS.has(statement.type) || statement.type === 'LabeledStatement';
    const after = `${mayEndFold ? `;${this.#unfold(statement, scope)}` : ''}${close}`;
    if (after) this.#editor.wrap(statement, before, after);
    else this.#editor.insert(statement.start, before);
  }

  /**
   * @param {any} statement
   * @returns {Range} without the statements inside it
   */
  #headOf({ type, start, end, consequent, body, block, cases }) {
    const inner = type === 'DoWhileStatement' ? body : (consequent ?? block ?? cases?.[0] ?? body);
    if (!inner?.type) return { start, end };
    return { start, end: start + this.#source.slice(start, inner.start).trimEnd().length };
  }

  /**
   * A loop goes by its offset.
   * @param {import('acorn').ForStatement} node
   * @param {Scope} scope
   */
  #loop(node, scope) {
    const prefix = this.#prefixes.get(scope.body.node);
    const [frame, loop, count] = [`${prefix}Frame`, `${prefix}Loop`, `${prefix}Count`];
    const written = this.#written(node, scope, node.body.start);
    const outer = scope.node === node && scope.parent ? scope.parent : scope;
    const [probe, values] = this.#addProbe(this.#headOf(node), scope, written, outer);
    const iterate = `${RUNTIME}.iterate(${probe},${frame},${this.#readerAt(scope, node.body.start)}${values})`;
    const traced = `(${frame}=${iterate}|0,${loop}=${node.start},${count}=1)`;
    const step = this.#run(scope, `${LIVE}&&${frame}>0?${traced}:${loop}===${node.start}&&${count}++`);
    this.#editor.wrap(node.body, `{${scope.node === node ? this.#declareReader(scope) : ''}${step}`, '}');
    this.#branch(node.body, scope, { start: 0, end: 0 });
  }

  /**
   * Ends the folding of any loop inside the range, which has been left.
   * @param {Range} range
   * @param {Scope} scope
   */
  #unfold({ start, end }, scope) {
    const prefix = this.#prefixes.get(scope.body.node);
    const wasInside = `${prefix}Frame<0&&${prefix}Loop>=${start}&&${prefix}Loop<${end}`;
    return this.#run(scope, `${wasInside}&&(${prefix}Frame=${RUNTIME}.unfold(${prefix}Frame,${prefix}Count)|0)`);
  }

  /**
   * @param {import('acorn').CatchClause} node
   * @param {import('acorn').TryStatement} statement
   */
  #catch(node, statement) {
    const scope = /** @type {Scope} */ (this.#scopes.byNode.get(node));
    const frame = `${this.#prefixes.get(scope.body.node)}Frame`;
    if (!node.param) this.#editor.insert(node.body.start, '(__gyreError)');
    const error = node.param ? /** @type {any} */ (node.param).name : '__gyreError';
    const caught = this.#run(scope, `${frame}&&${RUNTIME}.caught(${frame},${RUNTIME}.restoreError(${error}))`);
    const start = `${this.#declareReader(scope)}${caught}${this.#unfold(statement.block, scope)}`;
    this.#editor.insert(node.body.start + 1, start);
  }

  /**
   * What was about to be returned is the result only if the block runs to its end.
   * @param {import('acorn').BlockStatement} block
   * @param {Scope} scope
   */
  #finally(block, scope) {
    if (scope.body.node.type === 'Program' || block.body.length === 0) return;
    const result = resultOf(scope);
    this.#editor.insert(block.start + 1, `const __gyrePending=${result};${result}=${RUNTIME};`);
    this.#editor.insert(block.end - 1, `;${result}=__gyrePending`);
  }

  /**
   * @param {import('acorn').Expression} value
   * @param {Scope} scope
   */
  #result(value, scope) {
    const { functionStarts } = this.#scopes;
    const holdsFunction = functionStarts[partitionPoint(functionStarts, (start) => start < value.start)] < value.end;
    // An assignment is cheaper, but V8 would name a function after its target, or after a callee out of parentheses.
    if (this.#unguarded.has(scope.body.node)) {
      this.#editor.wrapInCall(value, `(0,${RUNTIME}.leaveWith)`, '__gyreFrame');
    } else if (holdsFunction && scope.body.usesFinally) {
      this.#editor.wrapInCall(value, `(0,${RUNTIME}.offer)`, RESULT);
    } else if (holdsFunction) {
      this.#editor.wrapInCall(value, `(0,${RUNTIME}.give)`, '__gyreFrame');
    } else {
      this.#editor.wrapInCall(value, `${resultOf(scope)}=`);
    }
  }

  /**
   * @param {import('acorn').AwaitExpression | import('acorn').YieldExpression} node
   * @param {Scope} scope
   */
  #suspension(node, scope) {
    const helper = `(0,${RUNTIME}.${node.type === 'AwaitExpression' ? 'awaits' : 'yields'})`;
    const rest = [`${this.#prefixes.get(scope.body.node)}Frame`, `${this.#addProbe(node, scope, [])[0]}`];
    if (!node.argument) {
      this.#editor.endStatement(node.end);
      this.#editor.append(node.end, `${helper}(void 0,${rest})`);
    } else if (node.type === 'AwaitExpression' || !node.delegate) {
      // V8 quotes the operand of `yield*` in its errors.
      this.#editor.wrapInCall(node.argument, helper, ...rest);
    }
  }

  /**
   * @param {Node} statement the last of a body
   * @param {Scope} scope
   */
  #lastValues(statement, scope) {
    return this.#probe('update', { start: statement.end, end: statement.end }, scope, statement);
  }

  /**
   * @param {'reach' | 'update'} method
   * @param {Range} range
   * @param {Scope} scope
   * @param {Range} from
   */
  #probe(method, range, scope, from) {
    const frame = `${this.#prefixes.get(scope.body.node)}Frame`;
    const [probe, values] = this.#addProbe(range, scope, this.#written(from, scope, range.start));
    const reader = this.#readerAt(scope, range.start);
    return this.#run(scope, `${LIVE}&&${frame}>0&&${RUNTIME}.${method}(${probe},${frame},${reader}${values})`);
  }

  /**
   * A statement that evaluates the expression. A script's value is that of its last statement, but for declarations.
   * @param {Scope} scope
   * @param {string} expression
   */
  #run(scope, expression) {
    const hasValue = !scope.body.outer && (this.#kind === 'script' || this.#kind === 'eval');
    return hasValue ? `var{}=(${expression},0);` : `${expression};`;
  }

  /**
   * What the range writes, of the variables that can be passed at the offset.
   * @param {Range} range
   * @param {Scope} scope
   * @param {number} offset
   */
  #written({ start, end }, scope, offset) {
    const { writes } = scope.body;
    /** @type {Set<Binding>} */
    const found = new Set();
    const first = partitionPoint(writes, (write) => write.offset < start);
    // The bound keeps a long chain of `else if` linear.
    for (const write of writes.slice(first, first + 8 * MOST_VALUES)) {
      const { binding } = write;
      if (write.offset >= end || found.size === MOST_VALUES) break;
      const isReady = binding.readyAt <= offset && offset < binding.readyUntil;
      if (isReady && !this.#isInReader(binding) && scope.find(binding.name) === binding) found.add(binding);
    }
    return [...found];
  }

  /**
   * @param {Range} range
   * @param {Scope} scope
   * @param {Binding[]} bindings
   * @param {Scope} [outer] of a loop: the scope that its iterations share
   * @returns {[probe: number, values: string]}
   */
  #addProbe({ start, end }, scope, bindings, outer) {
    const probe = addProbe(
      start,
      end,
      this.#idOf(scope),
      outer && this.#idOf(outer),
      bindings.map((binding) => this.#idOf(binding.scope)),
      bindings.map((binding) => binding.name),
    );
    return [probe, bindings.map((binding) => `,${binding.name}`).join('')];
  }

  /**
   * A block that declares nothing goes by the scope round it.
   * @param {Scope} scope
   * @returns {number}
   */
  #idOf(scope) {
    const { parent, node, body } = scope;
    if (parent && scope !== scope.top && scope.bindings.size === 0) return this.#idOf(parent);
    let id = this.#scopeIds.get(scope);
    if (id !== undefined) return id;
    const isFunction = this.#scopes.parents.has(node);
    const bindings = [...scope.bindings.values()];
    id = addScope(
      node.type === 'Program' ? this.#kind : isFunction ? 'function' : 'block',
      isFunction ? this.#nameOf(node) : '',
      parent && this.#idOf(parent),
      [body.usesEval, body.usesForAwait, Reflect.get(body.node, 'async') || Reflect.get(body.node, 'generator')],
      bindings.map(({ name }) => name),
      bindings.map(({ kind }) => kind),
      bindings.map(({ readyAt }) => readyAt),
      bindings.map((binding) => this.#isInReader(binding)),
      bindings.map(({ isReassigned }) => isReassigned),
    );
    this.#scopeIds.set(scope, id);
    return id;
  }

  /**
   * A switch has no place for a reader.
   * @param {Binding} binding
   */
  #isInReader({ isCaptured, kind, scope }) {
    return (isCaptured || kind === 'import') && scope.node.type !== 'SwitchStatement';
  }

  /** @param {Scope} scope */
  #hasReader(scope) {
    const isGlobal = !scope.parent && this.#kind === 'script';
    if (isGlobal || !this.#prefixes.has(scope.body.node)) return false;
    for (const binding of scope.bindings.values()) if (this.#isInReader(binding)) return true;
    return false;
  }

  /**
   * The innermost reader that code at the offset can name. Parameters and the head of a loop precede their own.
   * @param {Scope | undefined} innermost
   * @param {number} offset
   */
  #readerAt(innermost, offset) {
    for (let scope = innermost, inside = offset; scope; scope = scope.parent) {
      const bodyStart = /** @type {any} */ (scope.node).body?.start ?? 0;
      if (inside >= bodyStart && this.#hasReader(scope)) return `__gyreScope${this.#idOf(scope)}`;
      inside = scope.node.start;
    }
    return '0';
  }

  /** @param {Scope} scope */
  #reader(scope) {
    const cases = [...scope.bindings.values()].map((binding, index) =>
      this.#isInReader(binding) ? `case ${index}:return ${binding.name};` : '',
    );
    const outer = `case -1:return ${this.#readerAt(scope.parent, scope.node.start)};case -2:return ${this.#idOf(scope)}`;
    return `(__gyreIndex)=>{switch(__gyreIndex){${cases.join('')}${outer}}}`;
  }

  /** @param {Scope} scope */
  #declareReader(scope) {
    if (!this.#hasReader(scope)) return '';
    const name = `__gyreScope${this.#idOf(scope)}`;
    // In a cycle of imports, a module's functions can be called before its first statement.
    const isHoisted = !scope.parent && this.#kind === 'module';
    const reader = this.#reader(scope);
    return isHoisted ? `function ${name}${reader.replace('=>', '')}` : `const ${name}=${reader};`;
  }
}

exports.ProbeWriter = ProbeWriter;
exports.LIVE = LIVE;
exports.RUNTIME = RUNTIME;
