import { readdirSync, readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { describe, expect, it } from 'vitest';
import { Language, Parser } from 'web-tree-sitter';
import { packageFile } from '../../platform/package-files.ts';
import { FileLimitError } from '../ir/file-limit.ts';
import { loadParser } from './parser.ts';
import { NO_NODE } from './syntax-tree.ts';

const grammar = (name) => packageFile('dist/grammars', `tree-sitter-${name}.wasm`);

const SAMPLES = {
  javascript:
    'class A { static async f(a, /* é😀 */ b = `x${a}`) { return a?.b ?? <p>{b}</p>; } } // end\nlet x = (1 +;',
  typescript: '@Get(":id") export class A<T> { constructor(private x: T) {} } // c\nenum E { A }\nif (a { b }',
  tsx: 'const A = (p: { a: string }) => <b x={p.a}>{/* c */}hi</b>;',
  java: '/** d */ class A { @B(c = 1) int f(String... s) { // c\n return s[0].length() } }',
  python: 'def f(a, *b):\n    # c\n    return f"{a!r}" if a else [x for x in b]\n)(',
  go: 'package a\n// c\nfunc (r *R) F(a, b int) (int, error) { go g(<-c); return a + , nil }',
  php: '<p><?php # c\nfunction f($a) { echo "x{$a[1]}" . <<<E\n $a\nE; } ?> end',
};

function throughPublicCursor(cursor) {
  const node = {
    type: cursor.nodeType,
    named: cursor.nodeIsNamed,
    range: [cursor.startIndex, cursor.endIndex],
    children: [],
  };
  if (!cursor.gotoFirstChild()) return node;
  do {
    if (!cursor.nodeType.endsWith('comment')) {
      node.children.push({ field: cursor.currentFieldName, ...throughPublicCursor(cursor) });
    }
  } while (cursor.gotoNextSibling());
  cursor.gotoParent();
  return node;
}

function throughFlatTree(tree, node, fieldNames) {
  const children = tree.allChildren(node).map((child) => {
    expect(tree.parent(child)).toBe(node);
    const field = fieldNames.find((name) => name && tree.fields(node, name).includes(child)) ?? null;
    return { field, ...throughFlatTree(tree, child, fieldNames) };
  });
  return { type: tree.type(node), named: tree.isNamed(node), range: [tree.start(node), tree.end(node)], children };
}

describe('the flat syntax tree', () => {
  it.each(Object.entries(SAMPLES))('matches the public cursor on %s', async (name, source) => {
    const tree = (await loadParser(grammar(name))).parse(source);
    const language = await Language.load(grammar(name));
    const reference = new Parser().setLanguage(language).parse(source);
    expect(throughFlatTree(tree, tree.root, language.fields)).toEqual(throughPublicCursor(reference.walk()));
    expect(tree.errorCount > 0).toBe(reference.rootNode.hasError);
    expect(tree.comments.length).toBeGreaterThan(0);
  });

  it.each([
    ['javascript', '.js'],
    ['typescript', '.ts'],
    ['tsx', '.tsx'],
    ['java', '.java'],
    ['python', '.py'],
    ['go', '.go'],
    ['php', '.php'],
  ])("matches it on the models' %s fixtures, whole and damaged", async (name, extension) => {
    const paths = readdirSync(packageFile('models'), { recursive: true }).filter((path) => extname(path) === extension);
    const parser = await loadParser(grammar(name));
    const language = await Language.load(grammar(name));
    const reference = new Parser().setLanguage(language);
    expect(paths).not.toEqual([]);
    for (const path of paths.sort().slice(0, 8)) {
      const whole = readFileSync(packageFile('models', path), 'utf8');
      for (const source of [whole, whole.replace(/(.{97})./gs, '$1')]) {
        const tree = parser.parse(source);
        const expected = JSON.stringify(throughPublicCursor(reference.parse(source).walk()));
        expect(JSON.stringify(throughFlatTree(tree, tree.root, language.fields)), path).toBe(expected);
      }
    }
  });

  it('finds fields, tokens and comments', async () => {
    const tree = (await loadParser(grammar('javascript'))).parse('class A { static /* 😀 */ f(a, b) {} }');
    const method = tree.firstChild(tree.field(tree.firstChild(tree.root), 'body'));
    expect(tree.text(tree.field(method, 'name'))).toBe('f');
    expect([tree.hasToken(method, 'static'), tree.hasToken(method, 'async')]).toEqual([true, false]);
    expect(tree.children(tree.childOfType(method, 'formal_parameters')).map((n) => tree.text(n))).toEqual(['a', 'b']);
    expect(tree.comments.map(({ start, end }) => tree.source.slice(start, end))).toEqual(['/* 😀 */']);
    expect(tree.field(method, 'no_such_field')).toBe(NO_NODE);
    expect([tree.errorCount, tree.firstErrorOffset]).toEqual([0, -1]);
  });

  it('answers for an absent node', async () => {
    const tree = (await loadParser(grammar('javascript'))).parse('a');
    expect([tree.type(NO_NODE), tree.text(NO_NODE), tree.isNamed(NO_NODE)]).toEqual(['', '', false]);
    expect([tree.field(NO_NODE, 'name'), tree.firstChild(NO_NODE), tree.parent(NO_NODE)]).toEqual([-1, -1, -1]);
    expect([tree.children(NO_NODE), tree.allChildren(NO_NODE)]).toEqual([[], []]);
  });

  it('reads a surrogate pair wherever it falls in a long file', async () => {
    const parser = await loadParser(grammar('javascript'));
    for (const padding of ['', ' ']) {
      expect(parser.parse(`${padding}let ${'𝒳'.repeat(3000)} = 1;`).errorCount).toBe(0);
    }
  });

  it('walks 20,000 levels of nesting', async () => {
    const tree = (await loadParser(grammar('javascript'))).parse(`${'['.repeat(20_000)}${']'.repeat(20_000)}`);
    let depth = 0;
    for (let node = tree.root; node !== NO_NODE; node = tree.firstChild(node)) depth++;
    expect(depth).toBe(20_002);
  });

  it('refuses a parse that goes quadratic, and parses the next file correctly', async () => {
    const parser = await loadParser(grammar('python'));
    expect(() => parser.parse(`def f():\n    a\n${'    # comment\n'.repeat(10_000)}    b\n`)).toThrow(FileLimitError);
    const tree = parser.parse('x = 1\n');
    expect([tree.errorCount, tree.text(tree.firstChild(tree.root))]).toEqual([0, 'x = 1']);
  });
});

describe('a long table of numbers', () => {
  it.each([
    ['javascript', 'x = [', '1, -2.5,0xff,\n', '7];\nlast(1, 2);'],
    ['javascript', 'x = [', '[1.5, 2],', '];\nlast(1, 2);'],
    ['python', 'def f():\n    x = [\n', '        (1, 2),\n', '    ]\n    last(1, 2)'],
    ['java', 'class A { int[][] x = {', '{1, 2}, ', '}; int y = last(1, 2); }'],
  ])('in %s gives few nodes, and leaves the code after it in place', async (language, before, entry, after) => {
    const text = before + entry.repeat(50_000) + after;
    const tree = (await loadParser(grammar(language))).parse(text);
    expect(tree.errorCount).toBe(0);
    expect(tree.size).toBeLessThan(3000);
    const last = Array.from({ length: tree.size }, (_, node) => node).find((node) => tree.text(node) === 'last(1, 2)');
    expect(tree.start(last)).toBe(text.indexOf('last'));
  });

  it('keeps its text inside a string', async () => {
    const literal = `"${'1,2,'.repeat(50_000)}"`;
    const tree = (await loadParser(grammar('javascript'))).parse(literal);
    expect(tree.text(tree.firstChild(tree.firstChild(tree.root)))).toBe(literal);
  });
});

it('refuses a tree of millions of nodes', async () => {
  const parser = await loadParser(grammar('javascript'));
  expect(() => parser.parse(`[${'a,'.repeat(2_000_000)}]`)).toThrow(FileLimitError);
});
