// group: applications
// Requests that race a deadline from timers/promises, and abort the loser.
const { setTimeout: sleep, scheduler } = require('node:timers/promises');

async function request(id) {
  const deadline = new AbortController();
  try {
    return await Promise.race([sleep(1 + (id % 3), 1), sleep(30_000, 0, { signal: deadline.signal })]);
  } finally {
    deadline.abort('answered');
  }
}

async function user(id) {
  let answered = 0;
  for (let round = 0; round < 20; round++) {
    answered += await request(id + round);
    await scheduler.yield();
  }
  return answered;
}
Promise.all(Array.from({ length: 2000 }, (_, id) => user(id))).then((counts) =>
  console.log(counts.reduce((sum, count) => sum + count)),
);
