// Published fixes of real apps. One is found when a result of its kind has its sink or a step on the flawed lines of the
// parent commit, and is seen to be fixed when no such result lies on those lines at the fix.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Flag } from '../sarif-results.ts';
import type { Score } from '../score.ts';

const CWES: Record<string, number[]> = {
  access: [284, 285, 287, 306, 639, 862, 863],
  command_injection: [77, 78, 88],
  path_traversal: [22, 23, 73],
  sql_injection: [89, 564],
  ssrf: [918],
  xss: [79, 80, 116],
  open_redirect: [601],
  code_injection: [94, 95],
};

export interface Fix {
  round: string;
  repo: string;
  language: string;
  fix: string;
  kind: string;
  file: string;
  /** Such as `12-15`. */
  lines: string;
  lines_at_fix: string;
}

export function readFixes(table: string): Fix[] {
  const [names = [], ...rows] = table
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split('\t'));
  return rows.map((row) => Object.fromEntries(names.map((name, index) => [name, row[index]])) as unknown as Fix);
}

/** Runs `scan` on a copy of one commit's files. */
export function atCommit<Result>(clone: string, commit: string, scan: (tree: string) => Result): Result {
  const folder = mkdtempSync(join(tmpdir(), 'assayer-bench-'));
  try {
    const env = { PATH: process.env.PATH, GIT_INDEX_FILE: join(folder, 'index') };
    execFileSync('git', ['-C', clone, 'read-tree', commit], { env });
    // A partial clone may lack its largest files, which no scan reads.
    spawnSync('git', ['-C', clone, '--work-tree', folder, 'checkout-index', '--all', '--prefix=tree/'], { env });
    return scan(join(folder, 'tree'));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function isFlagged(flags: Flag[], { kind, file }: Fix, lines: string): boolean {
  const [first = 0, last = 0] = lines.split('-').map(Number);
  return flags
    .filter(({ cwes }) => cwes.some((cwe) => CWES[kind]?.includes(cwe)))
    .flatMap((flag) => [flag, ...(flag.steps ?? [])])
    .some(({ path, line }) => `/${path}`.endsWith(`/${file}`) && line >= first && line <= last);
}

export function scoreFixes(fixes: Fix[], flagsAt: (fix: Fix, commit: string) => Flag[]): Score {
  const results = fixes.map((fix) => {
    const isFound = isFlagged(flagsAt(fix, `${fix.fix}^`), fix, fix.lines);
    return { ...fix, isFound, isGone: isFound && !isFlagged(flagsAt(fix, fix.fix), fix, fix.lines_at_fix) };
  });
  const row = (name: string, some: typeof results): string[] => [
    name,
    `${some.filter(({ isFound }) => isFound).length}/${some.length}`,
    String(some.filter(({ isGone }) => isGone).length),
  ];
  const flows = results.filter(({ kind }) => kind !== 'access');
  const languages = [...new Set(flows.map(({ language }) => language))].sort();
  return {
    table: [
      ['', 'found', 'gone at the fix'],
      ...languages.map((name) =>
        row(
          name,
          flows.filter(({ language }) => language === name),
        ),
      ),
      row('all but access', flows),
      row(
        'access',
        results.filter(({ kind }) => kind === 'access'),
      ),
    ],
    headline: [],
    wrong: results
      .filter(({ isGone }) => !isGone)
      .map(
        ({ isFound, kind, repo, fix, file }) =>
          `${isFound ? 'stays' : 'missed'} ${kind} ${repo}@${fix.slice(0, 9)} ${file}`,
      ),
  };
}
