// A flow's own files are seldom enough to find it again: another mounts the route, re-exports a helper or defines a
// constant. They are found by trial, which holds for every language and every way that the engine links files.
import { posix } from 'node:path';

/** Past this many trials the search stops narrowing, and keeps files that may not be needed. */
const MAX_TRIALS = 60;

/**
 * The few of `candidates` that make `suffices` true, or undefined when even all of them do not. Each round finds
 * the shortest sufficient prefix, whose last file is therefore needed; so the likeliest files should come first.
 */
export async function findNeeded(
  candidates: string[],
  suffices: (extra: string[]) => Promise<boolean>,
): Promise<string[] | undefined> {
  const needed: string[] = [];
  let trials = 0;
  const works = (count: number): Promise<boolean> => {
    trials++;
    return suffices([...needed, ...candidates.slice(0, count)]);
  };

  let enough = 0;
  while (!(await works(enough))) {
    if (enough === candidates.length) return undefined;
    enough = Math.min(candidates.length, 4 * enough + 4);
  }
  while (enough > 0 && trials < MAX_TRIALS) {
    if (needed.length > 0 && (await works(0))) return needed;
    let tooFew = 0;
    while (enough - tooFew > 1) {
      const middle = (tooFew + enough) >>> 1;
      if (await works(middle)) enough = middle;
      else tooFew = middle;
    }
    needed.push(...candidates.slice(enough - 1, enough));
    enough--;
  }
  return [...needed, ...candidates.slice(0, enough)];
}

// A line with an import keyword, or one of a Go import block.
const IMPORT_LINE =
  /^.{0,300}\b(?:import|require|include|from|use)(?:_once)?\b.{0,300}|^[ \t]*(?:\w+ )?"[\w./-]+"\r?$/gm;

/** The other files of `texts`, those nearest to `start` first, by which seem to import which. Only speed rests on it. */
export function rankByNearness(start: string[], texts: Map<string, string>): string[] {
  const named = new Map<string, string[]>();
  const mentioning = new Map<string, string[]>();
  const mentions = new Map<string, Set<string>>();
  for (const [path, text] of texts) {
    const words = new Set(text.match(IMPORT_LINE)?.flatMap((line) => line.match(/[\w-]+/g) ?? []));
    mentions.set(path, words);
    for (const word of words) append(mentioning, word, path);
    append(named, importName(path), path);
  }

  const reached = new Set(start);
  const follow = (index: Map<string, string[]>, word: string): void => {
    for (const path of index.get(word) ?? []) reached.add(path);
    index.delete(word);
  };
  for (const path of reached) {
    follow(mentioning, importName(path));
    for (const word of mentions.get(path) ?? []) follow(named, word);
  }
  return [...new Set([...reached, ...texts.keys()])].filter((path) => !start.includes(path));
}

/** The word by which others import a file: its own name, or its folder's. */
function importName(path: string): string {
  const { dir, name, ext } = posix.parse(path);
  const byFolder = ext === '.go' || name === 'index' || name === '__init__';
  return byFolder ? posix.basename(dir) : name.replace(/\..*/, '');
}

function append(index: Map<string, string[]>, word: string, path: string): void {
  const paths = index.get(word);
  if (paths) paths.push(path);
  else index.set(word, [path]);
}
