import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { git, makeFolder, writeFiles } from '../../../test/support/folders.ts';
import { discover } from './discover.ts';
import { readInputs } from './scan-inputs.ts';
import { readInside } from './source-tree.ts';

const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, '']));

function outcome(root) {
  const { sources, skipped } = readInputs(root, discover(root));
  return Object.fromEntries([
    ...sources.map(({ path }) => [path, 'read']),
    ...skipped.map(({ path, reason }) => [path, reason.code]),
  ]);
}

describe('ignore files', () => {
  it('agree with git on nested patterns', () => {
    const folders = ['', 'a/', 'a/b/', 'b/', 'b/a/', '[id]/', 'é x/'];
    const root = makeFolder(
      empty(...folders.flatMap((folder) => ['x.js', 'y.js', 'X.java'].map((name) => folder + name))),
    );
    git(root, 'init');
    const bodies = [
      '*',
      '*.js',
      'x.js',
      '/x.js',
      'a',
      'a/',
      '/a/',
      'b/',
      'a/b',
      'a/*',
      '**/b',
      'a/**',
      '*/',
      'x.*',
      '[xy].js',
      'b/*.js ',
      'é x',
      '#x.js',
    ];
    const pattern = fc.tuple(fc.constantFrom('', '', '!'), fc.constantFrom(...bodies)).map((parts) => parts.join(''));
    const perFolder = fc.array(fc.array(pattern, { maxLength: 3 }), {
      minLength: folders.length,
      maxLength: folders.length,
    });
    fc.assert(
      fc.property(perFolder, (patterns) => {
        writeFiles(
          root,
          Object.fromEntries(folders.map((folder, index) => [`${folder}.gitignore`, patterns[index].join('\n')])),
        );
        const kept = git(root, 'ls-files', '-z', '--others', '--exclude-standard').split('\0');
        const found = discover(root).sources.map(({ path }) => path);
        expect(found.sort()).toEqual(kept.filter((path) => /\.(js|java)$/.test(path)).sort());
      }),
      { seed: 7, numRuns: 200 },
    );
  });

  it.each([
    ['a BOM and CRLF', '\ufeffgén/\r\n*.spec.js\r\n'],
    ['UTF-16', Buffer.from('\ufeffgén/\r\n*.spec.js\r\n', 'utf16le')],
    ['a decomposed accent', 'ge\u0301n/\n*.spec.js'],
    ['indentation and trailing blanks', '  gén/ \t\n\t*.spec.js  '],
    ['Windows paths', '.\\gén\\\n.\\a.spec.js'],
  ])('work with %s', (_, text) => {
    const root = makeFolder({ '.assayerignore': text, ...empty('gén/a.js', 'a.spec.js', 'a.js') });
    expect(outcome(root)).toEqual({ 'a.js': 'read', 'a.spec.js': 'assayerignored', 'gén/': 'assayerignored' });
  });

  it('survive patterns that mean nothing', () => {
    const text = '[\n[z-a]\n(\n\\\n!\n/\n***\\\n[[:nope:]]\n';
    const root = makeFolder({ '.gitignore': text, 'sub/.gitignore': text, ...empty('a.js', 'sub/a.js') });
    expect(outcome(root)).toEqual({ 'a.js': 'read', 'sub/a.js': 'read' });
  });

  it('let .assayerignore bring back what git or Assayer would skip', () => {
    const files = empty('out/a.js', 'tmp/a.js', 'node_modules/a.js');
    const root = makeFolder({ '.gitignore': 'out/\ntmp/', '.assayerignore': '!out/\n!node_modules/', ...files });
    expect(outcome(root)).toEqual({ 'out/a.js': 'read', 'node_modules/a.js': 'read', 'tmp/': 'gitignored' });
  });
});

describe('discovery', () => {
  it('skips dependencies and build output, but not ordinary folders of the same names', () => {
    const files = [
      'web/node_modules/a.js',
      'app/pyvenv.cfg',
      'app/a.py',
      'php/composer.json',
      'php/vendor/a.js',
      'routes/vendor/a.js',
    ];
    const root = makeFolder(
      empty(...files, 'pom.xml', 'target/A.java', 'src/target/A.java', 'src/build/a.js', 'a.rb', 'README.md'),
    );
    writeFiles(root, { 'env/pyvenv.cfg': 'home = /usr/bin\n' });
    expect(outcome(root)).toEqual({
      'a.rb': 'unsupported_language',
      'app/a.py': 'read',
      'env/': 'dependency',
      'php/vendor/': 'dependency',
      'routes/vendor/a.js': 'read',
      'src/build/a.js': 'read',
      'src/target/A.java': 'read',
      'target/': 'generated',
      'web/node_modules/': 'dependency',
    });
  });

  it("leaves out the packages in Composer's vendor-dir, and reads the code beside them", () => {
    const root = makeFolder({
      ...empty('lib/acme/feeds/a.php', 'lib/acme/own/a.php', 'broken/a.php'),
      'lib/composer.json': '{"config": {"vendor-dir": "./"}, "require": {"php": "^8", "acme/feeds": "1"}}',
      'broken/composer.json': '{',
    });
    expect(outcome(root)).toEqual({
      'broken/a.php': 'read',
      'lib/acme/feeds/': 'dependency',
      'lib/acme/own/a.php': 'read',
    });
  });

  it("reads the project's own packages, though they lie in Composer's vendor-dir", () => {
    const root = makeFolder({
      ...empty('lib/acme/billing/a.php', 'lib/other/feeds/a.php'),
      'composer.json': JSON.stringify({
        config: { 'vendor-dir': 'lib' },
        repositories: [{ type: 'path', url: './lib/acme/*' }, { 'packagist.org': false }],
        require: { 'acme/billing': '*', 'other/feeds': '1' },
      }),
    });
    expect(outcome(root)).toEqual({ 'lib/acme/billing/a.php': 'read', 'lib/other/feeds/': 'dependency' });
  });

  it('follows no link, waits for no pipe, and names an empty submodule', () => {
    const outside = makeFolder({ 'secret.js': 'secret', rules: '*.js' });
    const root = makeFolder({ 'a.js': '', '.gitmodules': '[submodule "lib"]\r\n\tpath = lib\r\n' });
    mkdirSync(join(root, 'lib'));
    const links = {
      'sibling.js': 'a.js',
      'self.js': 'self.js',
      loop: '.',
      out: outside,
      'out.js': join(outside, 'secret.js'),
    };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(root, name));
    symlinkSync(join(outside, 'rules'), join(root, '.gitignore'));
    execFileSync('mkfifo', [join(root, 'pipe.js')]);
    expect(outcome(root)).toEqual({
      'a.js': 'read',
      'lib/': 'submodule',
      'pipe.js': 'special_file',
      ...Object.fromEntries(Object.keys(links).map((name) => [name, 'symlink'])),
    });
    for (const path of ['out.js', 'out/secret.js', `../${outside.split('/').at(-1)}/secret.js`]) {
      expect(readInside(root, path)).toBeNull();
    }
  });

  it('reports a file that vanishes before it is read', () => {
    const root = makeFolder(empty('a.js'));
    const found = discover(root);
    rmSync(join(root, 'a.js'));
    expect(readInputs(root, found).skipped).toMatchObject([{ path: 'a.js', reason: { code: 'unreadable' } }]);
  });
});
