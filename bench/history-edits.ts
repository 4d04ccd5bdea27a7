// Edits that a repo's own authors made: hunks of its recent commits that can still be undone in today's files.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { lowerSource } from '../src/engine/scan/lower-source.ts';
import { unpackLowered } from '../src/engine/scan/lowered.ts';
import { decodeSource } from '../src/engine/scan/source-tree.ts';

export interface Edit {
  path: string;
  /** The whole file after it. */
  text: string;
}

const COMMITS = 400;
const HUNK = /^@@.*\n((?:[ +-].*\n)+)/gm;

/** The hunk's lines as they were before (`-`) or after (`+`). */
const sideOf = (hunk: string, sign: '-' | '+'): string =>
  hunk.replace(/^(.)(.*\n)/gm, (_, mark: string, line: string) => (mark === ' ' || mark === sign ? line : ''));

async function isInFunction(path: string, text: string, offset: number): Promise<boolean> {
  const { ir } = unpackLowered(await lowerSource({ path, bytes: Buffer.from(text), forced: false }));
  return ir?.functions.slice(1).some(({ start, end }) => start < offset && offset < end) ?? false;
}

const parses = async (path: string, text: string): Promise<boolean> =>
  unpackLowered(await lowerSource({ path, bytes: Buffer.from(text), forced: false })).reason === null;

/** The newest first, at most one for each commit and each file. Each lies inside a function of one of `paths`. */
export async function historyEdits(checkout: string, paths: ReadonlySet<string>, count: number): Promise<Edit[]> {
  const args = [
    'log',
    `-${COMMITS}`,
    '--no-merges',
    '--diff-filter=M',
    '--format=%x00',
    '-p',
    '--no-ext-diff',
    '--no-textconv',
  ];
  const log = execFileSync('git', args, { cwd: checkout, encoding: 'utf8', maxBuffer: 1 << 29 });
  const edits = new Map<string, Edit>();
  const firstIn = async (commit: string): Promise<Edit | undefined> => {
    for (const file of commit.split(/^diff --git /m)) {
      const path = /^\+\+\+ b\/(.*)/m.exec(file)?.[1] ?? '';
      if (!paths.has(path) || edits.has(path)) continue;
      const now = decodeSource(readFileSync(join(checkout, path)));
      for (const [, hunk = ''] of file.matchAll(HUNK)) {
        const at = now.indexOf(sideOf(hunk, '+'));
        const text = now.replace(sideOf(hunk, '+'), () => sideOf(hunk, '-'));
        const lead = sideOf(hunk.slice(0, hunk.search(/^[+-]/m)), '+').length;
        if (at !== -1 && (await isInFunction(path, now, at + lead)) && (await parses(path, text)))
          return { path, text };
      }
    }
    return undefined;
  };
  for (const commit of log.split('\0')) {
    const edit = edits.size < count ? await firstIn(commit) : undefined;
    if (edit) edits.set(edit.path, edit);
  }
  return [...edits.values()];
}
