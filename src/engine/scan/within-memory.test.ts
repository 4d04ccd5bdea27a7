import { expect, test } from 'vitest';
import { limits } from '../ir/limits.ts';
import { pastMemory } from './within-memory.ts';

test('only the largest files give way, and only when the heap is too small for all', () => {
  const files = [30, 500, 10, 60].map((size) => ({ packed: new Uint8Array(size) }));
  const leftOut = (room) => [...pastMemory(files, room * limits.heapPerLoweredByte)].map(({ packed }) => packed.length);
  expect([leftOut(600), leftOut(599), leftOut(50)]).toEqual([[], [500], [60, 500]]);
});
