import { setImmediate as tick } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { RunQueue } from './queue.ts';

/** Each run is named by its project's letter and a number, and goes on until it is ended. */
function queueOf(...ids: string[]) {
  const queue = new RunQueue(1, 10);
  const ends = new Map<string, () => void>();
  for (const id of ids) {
    const run = { id, project: { id: id[0] }, signal: new AbortController().signal };
    queue.add(run, () => new Promise((resolve) => ends.set(id, resolve)));
  }
  const end = async (id: string) => {
    await tick();
    ends.get(id)();
    await tick();
  };
  return { queue, end, started: () => [...ends.keys()] };
}

test('projects take turns', async () => {
  const { end, started } = queueOf('a1', 'a2', 'a3', 'b1', 'b2');
  for (const id of ['a1', 'b1', 'a2', 'b2']) await end(id);
  expect(started()).toEqual(['a1', 'b1', 'a2', 'b2', 'a3']);
});

test('a run that yields lets another project in, and not its own, and then waits for its turn', async () => {
  const { queue, end, started } = queueOf('a1', 'a2', 'b1');
  queue.yieldTurn('a1');
  let isBack = false;
  void queue.regainTurn('a1').then(() => {
    isBack = true;
  });
  await tick();
  expect([started(), isBack]).toEqual([['a1', 'b1'], false]);
  await end('b1');
  expect([started(), isBack]).toEqual([['a1', 'b1'], true]);
});
