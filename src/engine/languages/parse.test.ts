import { expect, test } from 'vitest';
import { packageFile } from '../../platform/package-files.ts';
import { parse } from './parse.ts';
import { languageOf } from './registry.ts';

const parsed = (extension, text) => parse(languageOf(`a${extension}`), extension, text, packageFile('dist/grammars'));

const VALID = {
  '.ts': [
    "export type * as types from 'a';",
    "import defer * as heavy from 'a';",
    "export { default } from './a.json' with { type: 'json' };",
    'async function f() { for (await using file of files) read(file); using lock = take(); }',
    'class A { static accessor size = 1; static [key: string]: number; }',
    'abstract class A extends B { abstract override run(): void; }',
    'interface Box<in out T, const U = string> { value: T }',
    "let a: import('a').B<string>[]; const b = await load<typeof import('b')>();",
    'interface A {\n  size: number\n  <T>(value: T): T\n}',
    'type Pair = [string: string, number?: number]; const abstract = 1, unique = abstract;',
    'const a = String.raw`\\unicode \\xyz`;',
    'const a = { b: 1 } satisfies C; const d = /[\\p{L}--[a-z]]/v;',
  ],
  '.tsx': ['const A = styled(B)<{ a: Record<string, () => void> }>`b: c;`;', 'const a = <p>Q&A && more</p>;'],
  '.js': [
    "import source wasm from './a.wasm';",
    '// @flow\nfunction f(a: ?string, b: {| +c: number |}): Array<*> { return (a: any); }',
  ],
  '.go': [
    'package a\nvar b, c, d = new(1 + 2), new([]int{1}), new([]int)',
    'package a\nfunc (l List[T]) Map[U any](f func(T) U) List[U] { return nil }',
    'package a\ntype Set[T comparable] = map[T]struct{}',
  ],
  '.java': [
    'import module java.sql;\nvoid main() { IO.println("a"); }',
    'class A { void f(String @Nullable ... names) {} }',
    'class A { int f(Object o) { return switch (o) { case B _, C _ -> 1; case a.D(var e) when e > 0 -> 2; default -> 3; }; } }',
  ],
  '.php': [
    '<?php class A { public string $b { get => $this->b; set(string $c) { $this->b = $c; } } const string D = "e"; }',
    '<?php $a = "b" |> strtoupper(...); $c = new D()->e(); f(default: 1, class: 2);',
    '<?php use A\\{B, C,}; $d = (int) match ($e) { default => 1 };',
    '<?php a();\n__halt_compiler(); } ) data',
  ],
  '.py': [
    'type Pair[T = int, *Ts = *tuple[str]] = tuple[T, *Ts]\n',
    'a = t"{b!r:>{c}}" + f"{d["e"]}"\n',
    'def f():\n    return (a +\n  b)\n',
  ],
};

test.each(Object.entries(VALID).flatMap(([extension, texts]) => texts.map((text) => [extension, text])))(
  '%s parses: %s',
  async (extension, text) => {
    const tree = await parsed(extension, text);
    expect([tree.errorCount, tree.source]).toEqual([0, text]);
  },
);

test('a real mistake after recent syntax is the error that is reported', async () => {
  const text = "export type * from 'a';\nconst b = 1;\nconst c = (2 +;\n";
  expect((await parsed('.ts', text)).firstErrorOffset).toBeGreaterThanOrEqual(text.indexOf('const c'));
});
