// Packs the VS Code extension into assayer.vsix.
import { execFileSync } from 'node:child_process';
import { cpSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { noticesOf } from './notices.mjs';

const FOLDER = 'editors/vscode';
/** Only this script needs it, so it is not among the packages that every clone installs. */
const VSCE = '@vscode/vsce@3.9.2';

const { metafile } = await build({
  entryPoints: [`${FOLDER}/extension.mts`],
  outdir: `${FOLDER}/dist`,
  bundle: true,
  minify: true,
  metafile: true,
  external: ['vscode'],
  platform: 'node',
  format: 'cjs',
  target: 'node18',
});
writeFileSync(`${FOLDER}/dist/LICENSES.txt`, noticesOf(Object.keys(metafile.inputs)));
cpSync('LICENSE', `${FOLDER}/dist/LICENSE.txt`);
const flags = ['--no-dependencies', '--allow-missing-repository', '--skip-license', '--out', '../../assayer.vsix'];
execFileSync('npx', ['--yes', '--ignore-scripts', VSCE, 'package', ...flags], { cwd: FOLDER, stdio: 'inherit' });
