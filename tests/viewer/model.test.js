'use strict';

// Seeded properties of the viewer's model, which needs no browser.

const assert = require('node:assert/strict');
const { it } = require('node:test');
const { waitingAt } = require('../../viewer/model/lane.ts');
const { Replay } = require('../../viewer/model/replay.ts');
const { sliceTokens, tokenize } = require('../../viewer/model/tokens.ts');
const { joinWords, splitWords } = require('../../viewer/words.ts');

function generator(seed) {
  let state = seed;
  const below = (limit) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const pick = (items) => items[below(items.length)];
  return { below, pick, text: (pieces, most) => Array.from({ length: below(most) }, () => pick(pieces)).join('') };
}

const joined = (tokens) => tokens.map(([, text]) => text).join('');

it('colours any text without changing it', () => {
  const random = generator(1);
  const pieces = [...'\'"`\\/*<>= \n\r\u2028(.1é😀', '//', '/*', '<!--', '-->', '<script>', '</script>', 'let', 'f('];
  for (let round = 0; round < 2000; round++) {
    const source = random.text(pieces, 30);
    const lines = tokenize(source, round % 2 === 0);
    assert.deepEqual(lines.map(joined), source.split(/\r\n|[\n\r\u2028]/), JSON.stringify(source));
    const [from, to] = [random.below(10), 10 + random.below(10)];
    assert.equal(joined(sliceTokens(lines[0], from, to)), joined(lines[0]).slice(from, to));
  }
});

it('splits the words that it has joined', () => {
  const random = generator(2);
  for (let round = 0; round < 2000; round++) {
    const words = Array.from({ length: random.below(4) }, () => random.text([...'a-#\'" \\$\n中'], 6));
    assert.deepEqual(splitWords(joinWords(words)), words);
  }
});

it('finds at any step the state that applying the steps in turn gives', () => {
  const random = generator(3);
  const queues = ['outside', 'microtasks', 'timers'];
  const agents = [0, 1].map(() => ({ stack: [], queues: Object.fromEntries(queues.map((queue) => [queue, []])) }));
  const steps = [{ op: 'line', scopes: [{ id: 0, kind: 'global', bindings: [['x', 'let', 0]] }] }];
  const states = [structuredClone({ agents, x: 0 })];
  for (let id = 1; id < 1500; id++) {
    const [agent, job, queue, x] = [random.below(2), random.below(20), random.pick(queues), random.below(5)];
    const op = random.pick(['call', 'return', 'await', 'queue', 'queue', 'cancel', 'start', 'of-a-later-version']);
    if (op === 'call') agents[agent].stack.unshift(`f${id}`);
    if (op === 'return' || op === 'await') agents[agent].stack.shift();
    if (op === 'queue' || op === 'cancel' || op === 'start') {
      for (const list of agents.flatMap((each) => Object.values(each.queues))) {
        if (list.includes(job)) list.splice(list.indexOf(job), 1);
      }
    }
    if (op === 'queue') agents[agent].queues[queue].push(job);
    steps.push({ op, agent, job, queue, name: `f${id}`, set: x ? [[0, 'x', x]] : undefined });
    states.push(structuredClone({ agents, x: x || states.at(-1).x }));
  }

  const { lanes, memory } = new Replay({ steps, agents, jobs: Array(20).fill({ holder: 'timers' }) });
  const namesOf = (frame) => (frame ? [frame.name, ...namesOf(frame.below)] : []);
  for (let round = 0; round < 500; round++) {
    const step = random.below(steps.length);
    const jobsIn = (lane, queue) =>
      waitingAt(queue === 'outside' ? lane.outside.get('timers') : lane.queues.get(queue), step, Infinity).first.map(
        ({ job }) => job,
      );
    const found = lanes.map((lane) => ({
      stack: namesOf(lane.stack.at(step)),
      queues: Object.fromEntries(queues.map((queue) => [queue, jobsIn(lane, queue)])),
    }));
    assert.deepEqual({ agents: found, x: memory.bindings(memory.chain(0)[0], step)[0].value }, states[step]);
  }
});
