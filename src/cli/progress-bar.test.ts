import { expect, it, vi } from 'vitest';
import { progressBar } from './progress-bar.ts';

function drawn(isTTY) {
  vi.stubEnv('TERM', 'xterm');
  const writes = [];
  const bar = progressBar({ isTTY, columns: 60, write: (text) => writes.push(text) });
  bar.update({ subject: `\x07${'x'.repeat(100)}`, phase: 'parse', done: 5, total: 10 });
  bar.clear();
  vi.unstubAllEnvs();
  return writes;
}

it('draws one line that fits the terminal, then clears it', () => {
  const [line, cleared] = drawn(true);
  expect(line).toMatch(/Parsing +█{12}░{12} 5\/10 {2}\\u0007x+…$/);
  expect(line.length - cleared.length).toBe(59);
});

it('writes nothing to a pipe', () => {
  expect(drawn(false)).toEqual([]);
});
