// group: applications
// 2,000 clients wait on token buckets that intervals refill.
const { setImmediate: nextTurn } = require('node:timers/promises');

class Bucket {
  #tokens = 0;
  #waiting = [];
  #refill = setInterval(() => {
    this.#tokens = 400;
    for (const admit of this.#waiting.splice(0, this.#tokens)) {
      this.#tokens--;
      admit();
    }
  }, 1);

  take() {
    if (this.#tokens === 0) return new Promise((admit) => this.#waiting.push(admit));
    this.#tokens--;
  }

  close() {
    clearInterval(this.#refill);
  }
}

const buckets = Array.from({ length: 100 }, () => new Bucket());
async function client(id) {
  for (let request = 0; request < 200; request++) {
    await buckets[(id + request) % buckets.length].take();
    await nextTurn();
  }
}
Promise.all(Array.from({ length: 2000 }, (_, id) => client(id))).then(({ length }) => {
  for (const bucket of buckets) bucket.close();
  console.log(length);
});
