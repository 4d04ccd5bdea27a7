import { execFileSync } from 'node:child_process';

/** The command lines of the running processes that contain `text`. */
export function processesNaming(text: string): string[] {
  const lines = execFileSync('ps', ['-A', '-ww', '-o', 'args='], { encoding: 'utf8' }).split('\n');
  return lines.filter((line) => line.includes(text));
}
