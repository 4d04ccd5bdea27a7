import { expect, test } from 'vitest';
import { parseYaml } from './yaml.ts';

const doubling = (first, twice) =>
  [`a0: &a0 ${first}`, ...Array.from({ length: 60 }, (_, n) => `a${n + 1}: &a${n + 1} ${twice(`*a${n}`)}`)].join('\n');

test.each([
  ['lists of text', doubling('[x]', (alias) => `[${alias}, ${alias}]`)],
  ['empty lists', doubling('[]', (alias) => `[${alias}, ${alias}]`)],
  ['merges', doubling('{}', (alias) => `{ <<: [${alias}, ${alias}] }`)],
  ['keys', doubling('[]', (alias) => `{ ${alias} : ${alias} }`)],
  ['one long text', `a: &a ${'x'.repeat(100_000)}\nb: [${'*a, '.repeat(90)}]`],
])('aliases that explode are refused: %s', (_name, text) => {
  for (const lenient of [false, true]) expect(() => parseYaml(text, { lenient })).toThrow(/aliases repeat more than/);
});

test("a cycle is refused in our files and cut in another tool's", () => {
  expect(() => parseYaml('a: &a { b: *a }')).toThrow('The alias *a is inside its own anchor.');
  expect(() => parseYaml('a: *b')).toThrow('The alias *b has no anchor before it.');
  expect(parseYaml('a: &a { b: *a, <<: *a, c: 1 }', { lenient: true })).toEqual({ a: { b: {}, c: 1 } });
});

test('an anchor may be used often, merged and set again', () => {
  const text = `a: &a { x: 1, y: 2 }\nmany: [${'*a, '.repeat(1500)}]\nb: &b { <<: *a, y: 3 }\nc: &a 4\nd: [*a, *b]`;
  expect(parseYaml(text)).toMatchObject({ many: Array(1500).fill({ x: 1, y: 2 }), d: [4, { x: 1, y: 3 }] });
});

test('reads CR line ends, and names a no-break space that stands for a space', () => {
  expect(parseYaml('a:\r  b: "1\u00a0kg"\r')).toEqual({ a: { b: '1\u00a0kg' } });
  for (const text of ['a:\n\u00a0\u00a0b: 1', 'a: 1\nb:\u00a02', 'a:\n  -\u00a0b'])
    expect(() => parseYaml(text)).toThrow('Line 2 has a no-break space');
});
