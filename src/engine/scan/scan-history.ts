// Gives the search of history what the scan knows of today's files.
import { groupBy } from '../../platform/batches.ts';
import { type Searched, searchHistory } from '../history/search.ts';
import { digestsAt, type FileSort } from '../history/secrets.ts';
import { languageOf } from '../languages/registry.ts';
import type { Part } from '../report/part.ts';
import type { ScanResult } from '../report/result.ts';
import { isConfigFile, otherLanguageOf } from './file-kinds.ts';
import { Scope } from './ignore-scope.ts';
import type { RepoScan } from './repo-files.ts';
import { ALL_TRACKED } from './tracked.ts';

function sortOf(path: string): FileSort {
  if (isConfigFile(path) || /\.(?:sh|tfvars)$|(?:^|\/)(?:\.env\.[^/]*|credentials)$/.test(path)) return 'settings';
  if (/\.(?:md|mdx|rst|adoc|txt)$/i.test(path)) return 'prose';
  return languageOf(path) || otherLanguageOf(path) ? 'code' : 'other';
}

function reportedDigests({ files }: RepoScan, { findings }: ScanResult): Set<string> {
  const secrets = findings.filter(({ cap }) => cap === 'hardcoded_secret');
  const digests = [...groupBy(secrets, ({ path }) => path)].flatMap(([path, regions]) => {
    const text = files.read(path) ?? '';
    const lineStarts = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
    const offset = (line: number, column: number): number => (lineStarts[line - 1] ?? 0) + column - 1;
    return digestsAt(
      text,
      regions.map((at) => ({ start: offset(at.line, at.column), end: offset(at.end_line, at.end_column) })),
    );
  });
  return new Set(digests);
}

export function scanHistory(scan: RepoScan, code: ScanResult): Promise<Part> {
  const { root, files, cache, options } = scan;
  const read = (name: string): string => (name === '.assayerignore' && files.read(name)) || '';
  const scope = Scope.atRoot(read, ALL_TRACKED, options.base).enter('', read);
  const thirdParty = code.files.filter(({ reason }) => reason?.code === 'dependency').map(({ path }) => path);
  return searchHistory({
    root,
    since: options.history?.since,
    only: options.files,
    sortOf,
    isIgnored: (path) => scope.verdict(path) === 'assayerignored' || thirdParty.some((one) => path.startsWith(one)),
    reported: reportedDigests(scan, code),
    recall: () => cache?.read<Searched>('result-history'),
    keep: (searched) => cache?.write('result-history', searched),
  });
}
