'use strict';

const {
  cancelTimer,
  referenceTimer,
  refreshTimer,
  startTimer,
  timerStartedAt,
  timerSurvivesThrow,
} = require('./scheduler.native');
const { asyncIdOf, captureScope, endScope, enterScope, leaveScope } = require('./async_scope.js');
const { timerDelay } = require('./timer_delay.js');
const { newAsyncId } = require('internal/async_hooks');
const { validateFunction } = require('internal/validators');

const { apply } = Reflect;

const NO_ID = -1;
const REFERENCED = 1;
const REPEATS = 2;
const REFRESHED = 4;
const NUMBERED = 8;
const REPEAT_SET = 16;

/** @type {(Timeout | undefined)[]} indexed by the loop's ids */
const timers = [undefined];

/** The numbers that timers were converted to, which `clearTimeout` accepts too. @type {Map<string, Timeout>} */
const timersByNumber = new Map();
/** @type {WeakMap<Timeout, number>} */
const numbers = new WeakMap();
/** What programs have assigned to `_repeat`. @type {WeakMap<Timeout, unknown>} */
const setRepeats = new WeakMap();

// Packages read the underscored names that Node has too.
class Timeout {
  /**
   * @param {Function} callback
   * @param {unknown} delay
   * @param {unknown[] | undefined} args
   * @param {boolean} repeats
   * @param {boolean} referenced
   */
  constructor(callback, delay, args, repeats, referenced) {
    this._idleTimeout = timerDelay(delay);
    /** @type {Function | undefined} */
    this._onTimeout = callback;
    this._timerArgs = args;
    this._id = NO_ID;
    this._flags = (repeats ? REPEATS : 0) | (referenced ? REFERENCED : 0);
    /** @type {unknown} */
    this._scope = undefined;
  }

  get _destroyed() {
    return this._id === NO_ID;
  }

  get _repeat() {
    if (this._flags & REPEAT_SET) return setRepeats.get(this);
    return this._flags & REPEATS ? this._idleTimeout : null;
  }

  set _repeat(period) {
    setRepeats.set(this, period);
    this._flags |= REPEAT_SET;
  }

  get _idleStart() {
    return this._id === NO_ID ? null : timerStartedAt(this._id);
  }

  refresh() {
    if (this._id !== NO_ID) {
      this._flags |= REFRESHED;
      refreshTimer(this._id, this._idleTimeout);
    } else if (this._idleTimeout >= 0) {
      start(this);
    }
    return this;
  }

  ref() {
    this._flags |= REFERENCED;
    if (this._id > NO_ID) referenceTimer(this._id, true);
    return this;
  }

  unref() {
    this._flags &= ~REFERENCED;
    if (this._id > NO_ID) referenceTimer(this._id, false);
    return this;
  }

  hasRef() {
    return (this._flags & REFERENCED) !== 0;
  }

  close() {
    clearTimeout(this);
    return this;
  }

  [Symbol.dispose]() {
    clearTimeout(this);
  }

  [Symbol.toPrimitive]() {
    const number = numbers.get(this) ?? asyncIdOf(this._scope) ?? newAsyncId();
    numbers.set(this, number);
    if (this._id !== NO_ID) {
      this._flags |= NUMBERED;
      timersByNumber.set(`${number}`, this);
    }
    return number;
  }
}

/** @param {Timeout} timer */
function start(timer) {
  const flags = timer._flags;
  const id = startTimer(timer._idleTimeout, (flags & REPEATS) !== 0);
  timers[id] = timer;
  timer._id = id;
  if ((flags & REFERENCED) === 0) referenceTimer(id, false);
  timer._scope = captureScope('Timeout', timer);
  return timer;
}

/** @param {Timeout} timer one whose id the loop has taken back, or is about to */
function retire(timer) {
  // Calls come first, so that a stack overflow cannot leave the table and the loop at odds.
  if (timer._flags & NUMBERED) timersByNumber.delete(`${numbers.get(timer)}`);
  endScope(timer._scope);
  timers[timer._id] = undefined;
  timer._id = NO_ID;
  timer._scope = undefined;
}

/** @param {number} id */
function runTimer(id) {
  const timer = /** @type {Timeout} */ (timers[id]);
  const { _onTimeout: callback, _timerArgs: args, _scope: scope } = timer;
  if (!callback) return cancel(timer);
  timer._flags &= ~REFRESHED;
  enterScope(scope);
  let completed = false;
  try {
    if (args === undefined) /** @type {any} */ (timer)._onTimeout();
    else if (args.length === 1) /** @type {any} */ (timer)._onTimeout(args[0]);
    else apply(callback, timer, args);
    completed = true;
  } finally {
    if (timer._id !== NO_ID) {
      if (!(completed ? timer._flags & (REPEATS | REFRESHED | REPEAT_SET) : timerSurvivesThrow(id))) retire(timer);
      else if (timer._flags & REPEAT_SET || timer._idleTimeout < 0) followEdits(timer);
    }
  }
  leaveScope(scope);
}

/**
 * Programs change an interval's period, or end it, by assigning to its fields. Node looks at them after each run.
 * @param {Timeout} timer
 */
function followEdits(timer) {
  const { _id: id, _repeat: period } = timer;
  retire(timer);
  cancelTimer(id);
  timer._flags &= ~(REPEAT_SET | REPEATS);
  if (timer._idleTimeout < 0) return;
  if (period) {
    timer._idleTimeout = timerDelay(period);
    timer._flags |= REPEATS;
  }
  if (timer._flags & (REPEATS | REFRESHED)) start(timer);
}

/** @param {Timeout} timer */
function cancel(timer) {
  timer._onTimeout = timer._timerArgs = undefined;
  const id = timer._id;
  if (id === NO_ID) return;
  retire(timer);
  cancelTimer(id);
  timer._idleTimeout = -1;
}

/**
 * @param {Function} callback
 * @param {unknown} after
 * @param {unknown[]} args
 */
function setTimeout(callback, after, ...args) {
  if (typeof callback !== 'function') validateFunction(callback, 'callback');
  return start(new Timeout(callback, after, args.length > 0 ? args : undefined, false, true));
}

/**
 * @param {Function} callback
 * @param {unknown} repeat
 * @param {unknown[]} args
 */
function setInterval(callback, repeat, ...args) {
  if (typeof callback !== 'function') validateFunction(callback, 'callback');
  return start(new Timeout(callback, repeat, args.length > 0 ? args : undefined, true, true));
}

/** @param {unknown} timer */
function clearTimeout(timer) {
  if (timer instanceof Timeout) cancel(timer);
  else if (typeof timer === 'number' || typeof timer === 'string') timersByNumber.get(`${timer}`)?.close();
}

/** @param {unknown} timer */
function clearInterval(timer) {
  clearTimeout(timer);
}

const referencedTimers = () => timers.filter((timer) => timer?.hasRef());

module.exports = { Timeout, clearInterval, clearTimeout, referencedTimers, runTimer, setInterval, setTimeout, start };
