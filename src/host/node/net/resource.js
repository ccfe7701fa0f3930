'use strict';

const { engineExtras } = require('../../../engine/values.native');
const { asyncWrap } = require('../realm/facts.generated');
const { asyncIdOf, captureScope, endScope, enterScope, leaveScope } = require('../scheduling/async_scope.js');
const { newAsyncId } = require('internal/async_hooks');

const { getContinuationPreservedEmbedderData: getFrame, setContinuationPreservedEmbedderData: setFrame } =
  engineExtras();

// Something whose callbacks run in the async scope in which it was made, and not in that of their task.
class Resource {
  /** @type {unknown} */
  scope;
  provider = '';
  asyncId = -1;

  /**
   * @param {string} provider its name in async_hooks
   * @param {object} [resource]
   */
  begin(provider, resource = this) {
    this.provider = provider;
    this.scope = captureScope(provider, resource);
    this.asyncId = asyncIdOf(this.scope) ?? newAsyncId();
  }

  end() {
    endScope(this.scope);
    this.scope = undefined;
  }

  /** @returns {unknown} what `leave` needs */
  enter() {
    const outer = getFrame();
    if (outer !== undefined) setFrame(undefined);
    enterScope(this.scope);
    return outer;
  }

  /**
   * @param {unknown} outer
   * @param {unknown} scope the one that was entered
   */
  leave(outer, scope) {
    leaveScope(scope);
    setFrame(outer);
  }

  getAsyncId() {
    return this.asyncId;
  }

  getProviderType() {
    return asyncWrap.providers[this.provider];
  }

  /** @param {object} resource */
  asyncReset(resource) {
    this.end();
    this.begin(this.provider, resource);
  }
}

// A connection attempt, a write or a shutdown. The library adds its own fields.
class Request extends Resource {
  /** @type {((...results: any[]) => void) | undefined} */
  oncomplete;
  /** @type {number | null} */
  writeStatus = null;

  /** @param {unknown[]} results */
  complete(...results) {
    const { scope } = this;
    const outer = this.enter();
    this.end();
    this.oncomplete?.(...results);
    this.leave(outer, scope);
  }
}

/**
 * What `create` makes does not inherit the current AsyncLocalStorage frame.
 * @template T
 * @param {() => T} create
 */
function outsideAnyStore(create) {
  const outer = getFrame();
  setFrame(undefined);
  const created = create();
  setFrame(outer);
  return created;
}

exports.outsideAnyStore = outsideAnyStore;
exports.Request = Request;
exports.Resource = Resource;
