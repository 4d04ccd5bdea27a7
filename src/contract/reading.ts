// The one statement of what a scan did and did not read. Every page and format shows it.
import type { Reading, RunFile } from './coverage.ts';
import { plural } from './plural.ts';

/** Files that fared alike. Runs store these. */
export interface FileTally {
  language: string | null;
  /** `secrets_only` is a test file whose flows were not followed. */
  status: RunFile['status'] | 'secrets_only';
  reason: string | null;
  folder: boolean;
  count: number;
}

/** All that a reading is made from. The facts of several repos are joined by `readingOf`. */
export interface ReadFacts {
  tallies: FileTally[];
  /** Whole sentences on checks that could not run, such as for want of a database. */
  unchecked: string[];
}

type ListedFile = Pick<RunFile, 'path' | 'language' | 'status' | 'reason'> & { role?: string };

/** Skips that the user asked for or would expect. Any other is a hole in the scan. */
const ROUTINE_SKIPS = new Set(['gitignored', 'assayerignored', 'dependency', 'generated', 'minified', 'symlink']);

/** Languages that are not analysed come with a name fit to show. */
const LANGUAGE_NAMES: Record<string, string> = {
  config: 'configuration',
  go: 'Go',
  java: 'Java',
  javascript: 'JavaScript or TypeScript',
  php: 'PHP',
  python: 'Python',
  template: 'templates',
};

export function isRoutineSkip(reasonCode: string | null | undefined): boolean {
  return ROUTINE_SKIPS.has(reasonCode ?? '');
}

export function factsOf({ files, unchecked = [] }: { files: ListedFile[]; unchecked?: string[] }): ReadFacts {
  const tallies = new Map<string, FileTally>();
  for (const { path, language, status, reason, role } of files) {
    const kind: Omit<FileTally, 'count'> = {
      language,
      status: role === 'test' && status !== 'skipped' ? 'secrets_only' : status,
      reason: reason?.code ?? null,
      folder: path.endsWith('/'),
    };
    const key = Object.values(kind).join('\0');
    tallies.set(key, { ...kind, count: (tallies.get(key)?.count ?? 0) + 1 });
  }
  return { tallies: [...tallies.values()], unchecked };
}

function total(tallies: FileTally[]): number {
  return tallies.reduce((sum, { count }) => sum + count, 0);
}

/** Commonest first. */
function countBy(tallies: FileTally[], nameOf: (tally: FileTally) => string): Reading['read'] {
  const counts = new Map<string, number>();
  for (const tally of tallies) counts.set(nameOf(tally), (counts.get(nameOf(tally)) ?? 0) + tally.count);
  return [...counts]
    .map(([what, files]) => ({ what, files }))
    .sort((a, b) => b.files - a.files || (a.what < b.what ? -1 : 1));
}

function languageOf({ language }: FileTally): string {
  return language === null ? 'other' : (LANGUAGE_NAMES[language] ?? language);
}

function holeOf(tally: FileTally): string {
  if (tally.reason === 'unsupported_language') return languageOf(tally);
  return `${tally.folder ? 'folders' : languageOf(tally)}, ${tally.reason?.replaceAll('_', ' ')}`;
}

function listOf(counts: Reading['read']): string {
  return counts.map(({ what, files }) => `${what}: ${files}`).join('; ');
}

/** Such as `2 files and 1 folder`. */
export function countFilesAndFolders(files: number, folders: number): string {
  return [files > 0 && plural(files, 'file'), folders > 0 && plural(folders, 'folder')].filter(Boolean).join(' and ');
}

function sizeOf(tallies: FileTally[]): string {
  const folders = total(tallies.filter(({ folder }) => folder));
  return countFilesAndFolders(total(tallies) - folders, folders);
}

export function readingOf(...facts: ReadFacts[]): Reading {
  const tallies = facts.flatMap((each) => each.tallies);
  const unchecked = [...new Set(facts.flatMap((each) => each.unchecked))];
  const having = (...statuses: FileTally['status'][]): FileTally[] =>
    tallies.filter(({ status }) => statuses.includes(status));
  const [read, skipped] = [having('analysed', 'partial'), having('skipped')];
  const [partly_read, secrets_only] = [total(having('partial')), total(having('secrets_only'))];
  const holes = skipped.filter(({ reason }) => !isRoutineSkip(reason));
  const routine = skipped.filter(({ reason }) => isRoutineSkip(reason));

  const readsCode = read.some(({ language }) => language !== 'config');
  const skipsCode = skipped.some(({ language, reason }) => language !== null || reason === 'unsupported_language');
  // A folder of settings alone has been read. Beside code that was skipped, they say nothing of the app.
  const isUnread = !readsCode && secrets_only === 0 && (read.length === 0 || skipsCode);
  const hasGaps = holes.length + partly_read + unchecked.length > 0 || (!readsCode && secrets_only > 0);
  const counts = { read: countBy(read, languageOf), partly_read, secrets_only, not_read: countBy(holes, holeOf) };
  const sentences = [
    tallies.length === 0 && 'The folder is empty, or holds no source code.',
    tallies.length > 0 && !readsCode && 'No source code was analysed.',
    read.length > 0 &&
      `Read ${sizeOf(read)} (${listOf(counts.read)})${partly_read > 0 ? `, ${partly_read} only in part` : ''}.`,
    secrets_only > 0 && `Searched ${plural(secrets_only, 'test file')} for secrets only.`,
    holes.length > 0 && `Did not read ${sizeOf(holes)} (${listOf(counts.not_read)}).`,
    routine.length > 0 && `Left out ${sizeOf(routine)} as ignored, linked, third-party or generated.`,
    ...unchecked,
  ];
  const statement = sentences.filter(Boolean).join(' ');
  return { extent: isUnread ? 'nothing' : hasGaps ? 'part' : 'whole', statement, ...counts, unchecked };
}
