import { describe, expect, it } from 'vitest';
import { packageFile } from '../../../platform/package-files.ts';
import { printFile } from '../../ir/printer.ts';
import { lowerFile } from '../lower-file.ts';
import { python } from './python.ts';

const lower = (text, path = 'app.py') => lowerFile(python, path, text, packageFile('dist/grammars'));

async function link(tree) {
  const files = await Promise.all(Object.entries(tree).map(([path, text]) => lower(text, path)));
  const linker = python.link({ files, manifests: new Map(), isModelled: (name) => /^(flask|os)\b/.test(name) });
  const file = (path) => files.find((one) => one.path === path);
  return {
    linker,
    imported: (path, specifier) => linker.import(file(path), specifier),
    named: (path, name) => linker.name(file(path), name),
  };
}

describe('lowering', () => {
  it.each([
    ['additions', `x = a${' + a'.repeat(5000)}`],
    ['calls', `x = a${'.b()[0]'.repeat(5000)}`],
    ['alternatives', `x = a${' or a'.repeat(3000)}`],
    ['conditionals', `x = ${'a if a else '.repeat(1000)}a`],
    ['assignments', `${'x = '.repeat(1000)}a`],
    ['elif arms', `if a: pass\n${'elif a: pass\n'.repeat(2000)}`],
  ])('does not count a long chain of %s as nesting', async (_, text) => {
    expect((await lower(text)).gaps).toEqual([]);
  });

  it.each([
    ['lists', `x = ${'['.repeat(3000)}${']'.repeat(3000)}`],
    ['lambdas', `x = ${'lambda: '.repeat(3000)}1`],
    ['targets', `${'['.repeat(3000)}a${']'.repeat(3000)} = x`],
    ['hints', `x: ${'a['.repeat(3000)}a${']'.repeat(3000)} = 1`],
  ])('leaves a gap at deeply nested %s', async (_, text) => {
    expect((await lower(text)).gaps.map(({ code }) => code)).toContain('too_deep');
  });

  it('keeps the functions around a syntax error', async () => {
    const file = await lower('def a():\n  return 1\n\nx = = 2\n\ndef b():\n  return 2\n');
    expect(file.gaps.map(({ code }) => code)).toEqual(['syntax_error']);
    expect(file.functions.map(({ name }) => name)).toEqual(['', 'a', 'b']);
  });

  it('reads escapes, raw strings and adjacent literals', async () => {
    const { constants } = await lower(String.raw`x = ['a\n\x41' "b", r'\d', f'{{c}}']`);
    expect(constants).toEqual(['a\nAb', String.raw`\d`, '{c}']);
  });

  it('gives the three ways to format the same concat', async () => {
    const ways = ['f"<{a}|{b}>"', '"<%s|%s>" % (a, b)', '"<{1}|{x}>".format(0, a, x=b)'];
    for (const way of ways) {
      const printed = printFile(await lower(`def f(a, b): return ${way}`));
      expect(printed).toMatch(/Concat v\d+ v0 v\d+ v1 v\d+\n/);
    }
  });
});

describe('linking', () => {
  const module = (path, key) => ({ kind: 'module', path, key });

  it('finds packages under a source root, and relative imports', async () => {
    const { imported } = await link({
      'src/shop/__init__.py': '',
      'src/shop/db.py': '',
      'src/shop/api/views.py': '',
      'scripts/run.py': '',
    });
    expect(imported('scripts/run.py', 'shop.db')).toEqual([module('src/shop/db.py')]);
    expect(imported('src/shop/api/views.py', '..db')).toEqual([module('src/shop/db.py')]);
    expect(imported('src/shop/db.py', '.api')).toEqual([{ kind: 'namespace', name: 'src/shop/api' }]);
    expect(imported('src/shop/db.py', '.....db')).toEqual([]);
  });

  it('prefers the service that the importer is in', async () => {
    const { imported } = await link({ 'a/app.py': '', 'a/db.py': '', 'b/app.py': '', 'b/db.py': '' });
    expect(imported('b/app.py', 'db')).toEqual([module('b/db.py')]);
  });

  it('does not let a subpackage hide the library that it is named after', async () => {
    const { imported } = await link({ 'kit/__init__.py': '', 'kit/flask/__init__.py': '', 'kit/flask/app.py': '' });
    expect(imported('kit/flask/app.py', 'flask')).toEqual([{ kind: 'library', name: 'flask' }]);
  });

  it('keeps an unmodelled library beside a subpackage of its name', async () => {
    const { imported } = await link({ 'app/__init__.py': '', 'app/jira/__init__.py': '', 'app/jira/sync.py': '' });
    expect(imported('app/jira/sync.py', 'jira')).toContainEqual({ kind: 'library', name: 'jira' });
  });

  it('follows star imports through a cycle, then falls back to built-ins', async () => {
    const { named } = await link({
      'a.py': 'from b import *',
      'b.py': 'from a import *\nfrom c import *',
      'c.py': 'def run(): pass',
    });
    expect(named('a.py', 'run')).toEqual([module('c.py', 'run')]);
    expect(named('a.py', 'open')).toEqual([{ kind: 'library', name: 'builtins.open' }]);
  });
});
