// xAST. A case is a file or folder whose name ends in _T or _F, and any result inside flags it.
import { alignPaths, type Flag } from '../sarif-results.ts';
import {
  type Case,
  listFiles,
  percent,
  type Score,
  share,
  tally,
  tallyGroups,
  tallyTable,
  wrongCases,
} from '../score.ts';

export const XAST_LANGUAGES = {
  js: { folder: 'sast-js', extension: '.js' },
  python: { folder: 'sast-python3', extension: '.py' },
  java: { folder: 'sast-java', extension: '.java' },
  go: { folder: 'sast-go', extension: '.go' },
  php: { folder: 'sast-php', extension: '.php' },
} as const;

export type XastLanguage = keyof typeof XAST_LANGUAGES;

/** The path up to the first name with a label; `x_T_a.js` and `x_T_b.js` are parts of `x_T`. */
function caseOf(path: string): string | undefined {
  return /^.*?_[TF](?=\/|(?:_\w+)?\.\w+$)/.exec(path)?.[0];
}

/** The two folders under `accuracy` or `completeness` name what a case tests. */
function groupOf(name: string): string {
  const folders = name.split('/').slice(0, -1);
  const top = folders.findIndex((folder) => folder === 'accuracy' || folder === 'completeness');
  return top < 0 ? 'other' : folders.slice(top + 1, top + 3).join('/');
}

export function scoreXast(languageFolder: string, extension: string, flags: Flag[]): Score {
  const files = listFiles(languageFolder, extension);
  const flagged = new Set(alignPaths(flags, files).map(({ path }) => caseOf(path)));
  const cases: Case[] = [...new Set(files.flatMap((file) => caseOf(file) ?? []))].map((name) => ({
    name,
    group: groupOf(name),
    vulnerable: name.endsWith('_T'),
    flagged: flagged.has(name),
  }));
  const all = tally('all', cases);
  return {
    table: tallyTable([...tallyGroups(cases), all]),
    headline: [
      `_T cases flagged: ${percent(share(all.found, all.vulnerable))}%`,
      `_F cases flagged: ${percent(share(all.falseAlarms, all.safe))}%`,
    ],
    wrong: wrongCases(cases),
  };
}
