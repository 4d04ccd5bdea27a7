import { spawnSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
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

/** A home folder with these files, and with the built command as `assayer`, for a PATH. */
export function homeWithCommand(files: Record<string, string>): string {
  const script = `#!/bin/sh\nexec '${process.execPath}' '${packageFile('dist/assayer.js')}' "$@"\n`;
  const home = makeFolder({ ...files, assayer: script });
  chmodSync(`${home}/assayer`, 0o755);
  return home;
}

export function scanJson(cwd: string, ...args: string[]) {
  const { status, stdout, stderr } = assayer(cwd, ['scan', '--format', 'json', ...args]);
  if (status !== 0) throw new Error(`assayer scan exited with ${status}: ${stderr}`);
  return JSON.parse(stdout);
}
