// Searches the commits that lead to HEAD. What was found is remembered, so that a later scan reads only new commits.
import { groupBy } from '../../platform/batches.ts';
import type { Unnumbered } from '../report/ids.ts';
import { findingOf, type Part } from '../report/part.ts';
import { ask, HistoryError } from './git.ts';
import { readHunks } from './hunks.ts';
import { type FileSort, type Sighting, sightingsIn } from './secrets.ts';

export interface Searched {
  /** What else the sightings depend on. */
  setting: string;
  tip: string;
  sightings: Sighting[];
}

export interface HistorySearch {
  root: string;
  /** Leave out the commits that lead to this one. */
  since?: string | undefined;
  only?: string[] | undefined;
  sortOf(path: string): FileSort;
  isIgnored(path: string): boolean;
  /** Digests of the secrets that are reported in today's files. */
  reported: ReadonlySet<string>;
  recall(): Searched | null | undefined;
  keep(searched: Searched): void;
}

const CONFIDENCES = ['High', 'Medium', 'Low'];
const cap = 'secret_in_history';

async function sightingsOf({ root, only = [], sortOf }: HistorySearch, revisions: string[]): Promise<Sighting[]> {
  const sightings: Sighting[] = [];
  await readHunks(root, revisions, only, (hunk) => {
    // A copy, since a slice of a hunk's text would keep all of that text alive.
    for (const sighting of sightingsIn(hunk, sortOf(hunk.path))) sightings.push(structuredClone(sighting));
  });
  return sightings;
}

async function searchAll(search: HistorySearch, tip: string, setting: string): Promise<Sighting[]> {
  const recalled = search.recall();
  const known = recalled?.setting === setting ? recalled : undefined;
  if (known?.tip === tip) return known.sightings;
  // After a rebase or a change of branch, some of the commits that were read no longer lead here.
  const left = known ? await ask(search.root, 'rev-list', '--max-count=100000', known.tip, `^${tip}`, '--') : null;
  const dropped = new Set(left?.split('\n'));
  const isUsable = known && left !== null && dropped.size < 100_000;
  const sightings = isUsable
    ? [
        ...(await sightingsOf(search, [tip, `^${known.tip}`])),
        ...known.sightings.filter(({ commit }) => !dropped.has(commit.hash)),
      ]
    : await sightingsOf(search, [tip]);
  search.keep({ setting, tip, sightings });
  return sightings;
}

const dayOf = (seconds: number): string =>
  seconds < 1e11 ? new Date(seconds * 1000).toISOString().slice(0, 10) : 'no date';

/** At its first sighting, of those that are surest. `sightings` come newest first. */
function findingFor(sightings: Sighting[]): Unnumbered {
  const rank = ({ confidence }: Sighting): number => CONFIDENCES.indexOf(confidence);
  const [first] = sightings.toReversed().sort((a, b) => rank(a) - rank(b) || a.commit.time - b.commit.time);
  const { commit, path, line, column, length, what, code, confidence, severity } = first as Sighting;
  const short = commit.hash.slice(0, 12);
  const region = { path, line, column, end_line: line, end_column: column + length };
  return findingOf(cap, {
    content: [what, `${commit.time}`, `${line}`],
    message: `Commit ${short} (${dayOf(commit.time)}) added ${what} to this file. Every clone of the repo holds it.`,
    flow: [{ ...region, kind: 'sink', message: `As of commit ${short}`, code }],
    ...{ confidence, severity, commit: commit.hash },
  });
}

/** Throws `HistoryError` when there is no history to read. */
async function search(options: HistorySearch): Promise<Part> {
  const { root, since, reported, isIgnored } = options;
  const isShallow = await ask(root, 'rev-parse', '--is-shallow-repository');
  if (isShallow === null) throw new HistoryError('git does not take the folder as a checkout');
  const tip = await ask(root, 'rev-parse', '--verify', '--quiet', 'HEAD^{commit}');
  if (tip === null) return { findings: [], files: [] };
  const revisions = since ? [tip, `^${since}`] : [tip];
  // Where a shallow clone ends, commits look as if they had no parents.
  const ends =
    isShallow === 'true'
      ? await ask(root, 'log', '--no-show-signature', '--max-parents=0', '--format=%H %at', ...revisions, '--')
      : '';
  const sightings = since
    ? await sightingsOf(options, revisions)
    : await searchAll(options, tip, JSON.stringify([root, ends]));
  const shown = sightings.filter(({ digest, path }) => !reported.has(digest) && !isIgnored(path));
  const findings = [...groupBy(shown, ({ digest }) => digest).values()].map(findingFor);
  if (!ends) return { findings, files: [], unjudged: since ? [{ cap }] : [] };
  const [hash = '', time] = (ends.split('\n').at(-1) ?? '').split(' ');
  const count = await ask(root, 'rev-list', '--count', ...revisions, '--');
  const extent = `${count} commit${count === '1' ? '' : 's'}, back to ${hash.slice(0, 12)} (${dayOf(Number(time))})`;
  const sentence = `This is a shallow clone, so only ${extent}, could be searched for secrets. \`git fetch --unshallow\` gets the rest.`;
  return { findings, files: [], unchecked: [sentence], unjudged: [{ cap }] };
}

export async function searchHistory(options: HistorySearch): Promise<Part> {
  try {
    return await search(options);
  } catch (error) {
    if (!(error instanceof HistoryError)) throw error;
    return {
      findings: [],
      files: [],
      unchecked: [`History was not searched for secrets: ${error.message}.`],
      unjudged: [{ cap }],
    };
  }
}
