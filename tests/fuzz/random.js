'use strict';

/** Seeded choices, and damage to text. */
class Random {
  #state;

  constructor(seed) {
    this.#state = Math.imul(seed, 0x9e3779b1);
  }

  below(limit) {
    this.#state = (this.#state + 0x6d2b79f5) | 0;
    const mixed = Math.imul(this.#state ^ (this.#state >>> 16), 0x21f0aaad);
    return (Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97) >>> 8) % limit;
  }

  oneIn(count) {
    return this.below(count) === 0;
  }

  pick(options) {
    return options[this.below(options.length)];
  }

  list(most, make) {
    return Array.from({ length: this.below(most + 1) }, make);
  }

  text(most, pieces) {
    return this.list(most, () => this.pick(pieces)).join('');
  }

  /** Deletes, repeats and inserts a few stretches. */
  damage(text, pieces) {
    for (let edits = 1 + this.below(3); edits > 0; edits--) {
      const start = this.below(text.length + 1);
      const end = start + this.below(6);
      const insertions = [
        '',
        text.slice(start, end).repeat(2),
        this.pick(pieces),
        String.fromCharCode(this.below(256)),
      ];
      text = text.slice(0, start) + this.pick(insertions) + text.slice(this.oneIn(2) ? start : end);
    }
    return text;
  }

  /** Cuts a string or an array into pieces, none of them empty. */
  cut(whole) {
    const pieces = [];
    const longest = this.pick([2, 8, 64, 4096]);
    for (let start = 0; start < whole.length; start += pieces.at(-1).length) {
      pieces.push(whole.slice(start, start + 1 + this.below(longest)));
    }
    return pieces;
  }
}

module.exports = { Random };
