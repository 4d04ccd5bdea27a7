// Builds dist/: the command, one bundle for each `*.entry.ts` (child processes and workers), the grammars and the UI.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import { buildUi } from './build-ui.mjs';
import { noticesOf } from './notices.mjs';

const GRAMMARS = [
  'tree-sitter-javascript/tree-sitter-javascript.wasm',
  'tree-sitter-typescript/tree-sitter-typescript.wasm',
  'tree-sitter-typescript/tree-sitter-tsx.wasm',
  'tree-sitter-java/tree-sitter-java.wasm',
  'tree-sitter-python/tree-sitter-python.wasm',
  'tree-sitter-go/tree-sitter-go.wasm',
  'tree-sitter-php/tree-sitter-php.wasm',
];

/**
 * Every start loads these, and finding their thousand files took longer than running them. Bundled, a CommonJS one
 * gives `import()` only its `default`.
 */
const BUNDLED =
  /^(@actions\/expressions|@renovatebot\/pep440|semver|@exodus\/bytes|@fastify\/.*|@secretlint\/.*|commander|fastify.*|ignore|kysely|parse5|smol-toml|undici|yaml|zod)$/;
const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

const entries = readdirSync('src', { recursive: true })
  .filter((path) => path.endsWith('.entry.ts'))
  .map((path) => ({ in: join('src', path), out: basename(path, '.entry.ts') }));

rmSync('dist', { recursive: true, force: true });
const ui = buildUi();
const { metafile } = await build({
  entryPoints: [{ in: 'src/cli/main.ts', out: 'assayer' }, ...entries],
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  external: Object.keys(dependencies).filter((name) => !BUNDLED.test(name)),
  // Bundled CommonJS still requires Node's own modules.
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
  metafile: true,
  platform: 'node',
  format: 'esm',
  target: 'node20',
  logLevel: 'warning',
});
chmodSync('dist/assayer.js', 0o755);
writeFileSync('dist/LICENSES.txt', noticesOf(Object.keys(metafile.inputs)));

// Programs that carry their libraries: the prover in a live bundle, and the demo's shop, whose libraries are not installed.
await build({
  entryPoints: { prove: 'src/verify/reproof/prove.standalone.ts', 'practice-shop': 'examples/shop/server.js' },
  outdir: 'dist/standalone',
  outExtension: { '.js': '.cjs' },
  bundle: true,
  minifyWhitespace: true,
  lineLimit: 200,
  external: ['playwright-core', 'libsql'],
  supported: { 'dynamic-import': false },
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  logLevel: 'warning',
});

const require = createRequire(import.meta.url);
for (const grammar of GRAMMARS) {
  const [name, file] = grammar.split('/');
  const folder = join(require.resolve(`${name}/package.json`), '..');
  cpSync(join(folder, file), join('dist/grammars', file));
  cpSync(join(folder, 'LICENSE'), join('dist/grammars', `${name}.LICENSE`));
}

execFileSync(process.execPath, ['dist/compile-models.js'], { stdio: 'inherit' });
rmSync('dist/compile-models.js');

// The scan cache is valid for one build of the code, grammars and models.
const buildId = createHash('sha256');
for (const path of readdirSync('dist', { recursive: true }).sort()) {
  if (/\.(js|json|wasm)$/.test(path) && !/^ui\b/.test(path)) buildId.update(readFileSync(join('dist', path)));
}
writeFileSync('dist/build-id', buildId.digest('hex'));
await ui;
