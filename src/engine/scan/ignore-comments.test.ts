import { describe, expect, it } from 'vitest';
import { packageFile } from '../../platform/package-files.ts';
import { loadParser } from '../languages/parser.ts';
import { applyIgnoreComments } from './ignore-comments.ts';

/** Each sink is a line, or a first and last line. */
async function apply(source, sinks, grammar = 'javascript') {
  const { comments } = (await loadParser(packageFile(`dist/grammars/tree-sitter-${grammar}.wasm`))).parse(source);
  const findings = sinks
    .map((sink) => [sink].flat())
    .map(([line, end_line = line]) => ({ line, end_line, message: 'Flaw.', suppression: null }));
  return applyIgnoreComments(findings, source, comments);
}

const reasons = async (...args) => (await apply(...args)).map(({ suppression }) => suppression?.reason ?? null);

describe('an ignore comment', () => {
  it('covers its own line when it follows code, and not the next', async () => {
    expect(await reasons('a(); // assayer-ignore: admin only\nb();', [1, 2])).toEqual(['admin only', null]);
  });

  it('covers the next line of code when it stands alone', async () => {
    const source = 'z();\n// assayer-ignore: fixed list\n// eslint-disable-next-line\n\na();\nb();';
    expect(await reasons(source, [1, 5, 6])).toEqual([null, 'fixed list', null]);
  });

  it.each([
    ['javascript', '/* assayer-ignore: why */\na();', 2],
    ['javascript', '/**\n * Runs it.\n * assayer-ignore: why\n */\na();', 5],
    ['javascript', '<p>\n{/* assayer-ignore: why */}\n<b x={a} />\n</p>', 3],
    ['java', 'class A { void f() {\n//assayer-ignore:why\na(); } }', 3],
    ['javascript', '//\u00a0assayer-ignore:\u00a0why\na();', 2],
    ['python', 'a()  # noqa # assayer-ignore: why', 1],
    ['php', '<?php // assayer-ignore: why\necho $a;', 2],
  ])('is read in %s: %j', async (grammar, source, line) => {
    expect(await reasons(source, [line], grammar)).toEqual(['why']);
  });

  it('may stand on a later line of a long call, unless that line has a finding of its own', async () => {
    expect(await reasons('a(\n  b, // assayer-ignore: why\n);', [[1, 3]])).toEqual(['why']);
    expect(await reasons('a(x, () => {\n  b(); // assayer-ignore: why\n});', [[1, 3], 2])).toEqual([null, 'why']);
  });

  it.each(['a("// assayer-ignore: why");', 'a(); // we could use assayer-ignore: here', 'a(); // assayer-ignored: x'])(
    'is not %j',
    async (source) => {
      expect(await apply(source, [1])).toMatchObject([{ suppression: null, message: 'Flaw.' }]);
    },
  );

  it.each(['// assayer-ignore', '// assayer-ignore:  ', '/* assayer-ignore: */', '// assayer-ignore: -'])(
    'without a reason does not suppress, and says so: %j',
    async (comment) => {
      expect(await apply(`${comment}\na();`, [2])).toMatchObject([
        { suppression: null, message: expect.stringContaining('gives no reason') },
      ]);
    },
  );
});
