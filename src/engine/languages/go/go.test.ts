import { describe, expect, it } from 'vitest';
import { packageFile } from '../../../platform/package-files.ts';
import { lowerFile } from '../lower-file.ts';
import { go } from './index.ts';

const lower = (text, path = 'a.go') => lowerFile(go, path, text, packageFile('dist/grammars'));
const inFunction = (code) => lower(`package a\nfunc f(s string, n int) any {\n${code}\n}\n`);

async function link(sources, manifests = {}) {
  const files = await Promise.all(Object.entries(sources).map(([path, text]) => lower(text, path)));
  const linker = go.link({ files, manifests: new Map(Object.entries(manifests)), isModelled: () => false });
  return (name) => linker.name(files[0], name);
}

describe('lowering Go', () => {
  it.each([
    ['a sum', `return s${' + s'.repeat(3000)}`],
    ['a call chain', `return s${'.Trim()'.repeat(3000)}`],
    ['an else-if chain', `${'if n == 1 { return s } else '.repeat(1000)}{ return nil }`],
  ])('does not count %s as nesting', async (_, code) => {
    expect((await inFunction(code)).gaps).toEqual([]);
  });

  it.each([
    ['calls', `return ${'f('.repeat(2000)}s${')'.repeat(2000)}`],
    ['function literals', `${'defer func() {'.repeat(1000)}${'}()'.repeat(1000)}`],
    ['types', `var x ${'[]'.repeat(2000)}int`],
    ['composite literals', `x := T${'{'.repeat(2000)}${'}'.repeat(2000)}`],
  ])('leaves a gap for %s nested past the limit', async (_, code) => {
    expect((await inFunction(code)).gaps.map(({ code }) => code)).toContain('too_deep');
  });

  it('lowers a file cut off at any point', async () => {
    const text = `package p; import (x "a/b"; . "c"); const (A = iota; B); type T[K any] struct { *x.U; f, g map[K][]int }
      type I interface { M(...int) (a, b string) }; func (t *T[K]) M(c chan int) (n int, err error) { defer func() {
      recover() }(); L: for k, v := range t.f { select { case c <- v[1:][0]: continue L; case y, ok := <-c: *p, n = g[int](y) }
      switch z := any(k).(type) { case int, nil: goto L; default: go t.M(&T{f: {1: {}}}) } }; return }`;
    for (let length = 0; length <= text.length; length++) {
      expect((await lower(text.slice(0, length))).functions.length).toBeGreaterThan(0);
    }
  });

  it('reads escapes and numbers as the compiler does', async () => {
    const file = await inFunction('f("a\\tb\\u0041\\101\\x41", `a\\n\r\n`, 1_000, 0x1F, 0644)');
    expect(file.constants).toEqual(['a\tbAAA', 'a\\n\n', 1000, 31, 420]);
  });
});

describe('linking Go', () => {
  it('knows a library by its path without the major version', async () => {
    const name = await link({
      'a.go': 'package a\nimport ("github.com/jackc/pgx/v5/pgxpool"; "gopkg.in/yaml.v3"; "github.com/x/go-redis/v9")',
    });
    expect(['pgxpool', 'yaml', 'redis'].flatMap(name).map((target) => target.name)).toEqual([
      'github.com/jackc/pgx/pgxpool',
      'gopkg.in/yaml',
      'github.com/x/go-redis',
    ]);
  });

  it('follows a replace directive to a folder of the repo', async () => {
    const name = await link(
      { 'app/a.go': 'package a\nimport "example.test/lib/text"', 'fork/text/t.go': 'package words' },
      { 'app/go.mod': 'module app\r\nreplace example.test/lib v1.0.0 => ../fork\r\n' },
    );
    expect(name('words')).toEqual([{ kind: 'namespace', name: 'fork/text:words' }]);
  });

  it('keeps a package apart from its external tests', async () => {
    const name = await link({
      'a.go': 'package a',
      'b.go': 'package a\nvar X int',
      'c.go': 'package a_test\nvar X int',
    });
    expect(name('X')).toEqual([{ kind: 'module', path: 'b.go', key: 'X' }]);
  });
});
