import { spawnSync } from 'node:child_process';
import { packageFile } from '../../src/platform/package-files.ts';
import { makeFolder } from './folders.ts';

/** Runs the built command in `cwd`, with a new home folder and none of our environment. */
export function assayer(cwd: string, args: string[], env: NodeJS.ProcessEnv = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [packageFile('dist/assayer.js'), ...args], {
    cwd,
    env: { PATH: process.env.PATH, HOME: makeFolder(), ...env },
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });
  return { status, stdout, stderr };
}

export function scanJson(cwd: string, ...args: string[]) {
  const { status, stdout, stderr } = assayer(cwd, ['scan', '--format', 'json', ...args]);
  if (status !== 0) throw new Error(`assayer scan exited with ${status}: ${stderr}`);
  return JSON.parse(stdout);
}
