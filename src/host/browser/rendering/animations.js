'use strict';

// The timing of element.animate(). https://drafts.csswg.org/web-animations-1/
// DEVIATION(gyre): an animation changes no style, and plays only forwards at the normal rate.

const { markAsHandled } = require('../../../engine/promises.native');
const { defineEventHandler, defineMembers, domException, fireAnEvent, tagged } = require('../dom/idl.js');
const { extendInterface, interfaceOf } = require('../dom/interfaces.js');
const { readClock } = require('../scheduling/page_scheduler.native');
const { TaskKind, cancelTask, checkpoint, queueTask } = require('../scheduling/tasks.js');
const { realmOf } = require('../window/realm.js');
const { inNextFrame } = require('./frames.js');

/** @param {import('../window/realm.js').Realm} realm */
function createAnimationClasses(realm) {
  class Animation extends interfaceOf(realm.window, 'EventTarget') {
    #length;
    #state = 'idle';
    /** The current time, as of `#since` while it runs. */
    #time = 0;
    #since = 0;
    /** @type {number | undefined} */
    #endTask;
    #finished = realm.Promise.withResolvers();

    /** @param {any} timing a duration, or options */
    constructor(timing) {
      super();
      const options = typeof timing === 'object' && timing !== null ? timing : { duration: timing };
      const { delay = 0, duration, endDelay = 0, iterations = 1, id = '' } = options;
      this.#length = Math.max(delay + (duration * iterations || 0) + endDelay, 0);
      this.id = id;
      this.ready = realm.Promise.resolve(this);
    }

    get playState() {
      return this.#state;
    }

    get finished() {
      return this.#finished.promise;
    }

    get currentTime() {
      if (this.#state === 'running') return Math.min(this.#time + readClock() - this.#since, this.#length);
      return this.#state === 'idle' ? null : this.#time;
    }

    play() {
      if (this.#state === 'running') return;
      if (this.#state === 'finished') this.#finished = realm.Promise.withResolvers();
      this.#enter('running', this.#state === 'paused' ? this.#time : 0);
      // An endless animation fires no event, so it does not keep the page alive.
      if (this.#length === Number.POSITIVE_INFINITY) return;
      const reachEnd = () => {
        this.#endTask = undefined;
        inNextFrame(realm, 'animations', this.#finishInFrame);
      };
      this.#endTask = queueTask(TaskKind.document, reachEnd, this.#length - this.#time);
    }

    pause() {
      this.#enter('paused', this.currentTime ?? 0);
    }

    finish() {
      if (this.#length === Number.POSITIVE_INFINITY) {
        throw domException(realm.window, 'InvalidStateError', 'Cannot finish an animation that has no end.');
      }
      if (this.#state === 'finished') return;
      this.#markFinished();
      inNextFrame(realm, 'animations', () => fireAnEvent('finish', this));
    }

    cancel() {
      if (this.#state === 'idle') return;
      markAsHandled(this.#finished.promise);
      this.#finished.reject(domException(realm.window, 'AbortError', 'The user aborted a request.'));
      this.#finished = realm.Promise.withResolvers();
      this.#enter('idle', 0);
      inNextFrame(realm, 'animations', () => fireAnEvent('cancel', this));
    }

    #finishInFrame = () => {
      if (this.#state !== 'running' || this.#endTask !== undefined) return;
      this.#markFinished();
      checkpoint();
      fireAnEvent('finish', this);
    };

    #markFinished() {
      this.#enter('finished', this.#length);
      this.#finished.resolve(this);
    }

    /**
     * @param {string} state
     * @param {number} time
     */
    #enter(state, time) {
      if (this.#endTask !== undefined) cancelTask(this.#endTask);
      this.#endTask = undefined;
      this.#state = state;
      this.#time = time;
      this.#since = readClock();
    }
  }
  defineEventHandler(Animation.prototype, 'cancel');
  defineEventHandler(Animation.prototype, 'finish');

  return tagged({ Animation });
}

extendInterface('Element', ({ prototype }, window) => {
  defineMembers(prototype, {
    /** @type {(keyframes: unknown, timing?: unknown) => object} */
    animate(_keyframes, timing) {
      const animation = new (realmOf(window).part(createAnimationClasses).Animation)(timing);
      animation.play();
      return animation;
    },
  });
});

module.exports = { createAnimationClasses };
