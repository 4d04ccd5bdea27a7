import { expect, test } from 'vitest';
import { layOutFlow } from './flow-layout.ts';

const step = (path: string, line: number) => ({ path, line, kind: 'step', code: `quoted ${line}` });

test('reading down is reading in order, and a file that was not kept shows its quoted lines', () => {
  const source = { files: [{ path: 'a.js', lines: { 1: 'one', 2: 'two', 8: 'eight', 9: 'nine' } }] };
  const blocks = layOutFlow([step('a.js', 8), step('a.js', 9), step('a.js', 2), step('b.js', 5)], source);
  expect(
    blocks.map(({ lines }) => lines.map(({ text, steps }) => [text, ...steps.map(({ number }) => number)])),
  ).toEqual([
    [
      ['eight', 1],
      ['nine', 2],
    ],
    [['one'], ['two', 3]],
    [['quoted 5', 4]],
  ]);
});
