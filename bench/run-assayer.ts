import { execFileSync } from 'node:child_process';
import { packageFile } from '../src/platform/package-files.ts';

export const ASSAYER = packageFile('dist/assayer.js');

/** Runs the built command and parses what it prints. */
export function assayerJson<Output>(args: string[]): Output {
  const stdout = execFileSync(process.execPath, [ASSAYER, ...args], {
    encoding: 'utf8',
    maxBuffer: 1 << 30,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  return JSON.parse(stdout) as Output;
}
