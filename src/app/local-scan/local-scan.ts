// A scan without a daemon: paths in, their results out. Nothing is written into what is scanned.
import { resolve } from 'node:path';
import type { Rule, ScanResult } from '../../engine/report/result.ts';
import { modelFiles } from '../../engine/scan/model-loader.ts';
import type { ScanOptions, ScanProgress } from '../../engine/scan/options.ts';
import { scanTree } from '../../engine/scan/scan.ts';
import { advisoriesToUse } from '../dependencies/advisory-file.ts';
import { readBaseline } from './baseline.ts';
import { identify, type LocalScan } from './build-report.ts';
import { knownFrom, type ScannedRepo } from './known.ts';
import type { Tree } from './scan-change.ts';
import { resolveTargets, type Target } from './targets.ts';

/** Enters ids in place of a folder's name, which differs from one checkout to the next. */
const REPO_IN_IDS = '.';

export interface LocalProgress extends ScanProgress {
  /** The repo, or the earlier commit of it, that is being scanned. */
  subject: string;
}

export interface LocalScanOptions {
  paths: string[];
  modelDirs?: string[];
  tests?: ScanOptions['tests'];
  jobs?: number;
  cacheDir?: string;
  baseline?: string;
  since?: string;
  /** Scan what git's index holds, and hold it against HEAD or `since`. */
  staged?: boolean;
  /** An advisory database or a folder of OSV records, in place of the usual database. */
  advisories?: string;
  /** Also search past commits for secrets. */
  history?: boolean;
  resident?: ScanOptions['resident'];
  onProgress?: (progress: LocalProgress) => void;
}

export async function localScan(options: LocalScanOptions): Promise<LocalScan> {
  const targets = resolveTargets(options.paths);
  const empty = options.modelDirs?.find((folder) => modelFiles(folder).length === 0);
  if (empty !== undefined) throw new Error(`--models: ${empty} holds no .yaml or .yml file.`);
  const { baseline, since } = options;
  const saved = baseline === undefined ? [] : await readBaseline(baseline, targets);
  if (since === undefined && !options.staged) {
    const repos: ScannedRepo[] = [];
    for (const target of targets)
      repos.push({ target, result: await scan(target, { root: target.root }, target.name, options) });
    return baseline === undefined ? { repos } : { repos, references: saved };
  }
  const { scanChange } = await import('./scan-change.ts');
  const [bases, repos]: [ScannedRepo[], ScannedRepo[]] = [[], []];
  for (const target of targets) {
    const { before, now } = await scanChange(target, options, (tree, subject) => scan(target, tree, subject, options));
    if (before) bases.push(before);
    repos.push(now);
  }
  const earlier = identify(bases);
  const committed = bases.map((repo) => ({ repo: repo.target.name, findings: knownFrom(repo, earlier) }));
  return { repos, references: [...saved, ...committed] };
}

/** A scan of no files still gives the rules. */
export async function listRules(modelDirs: string[] | undefined): Promise<Rule[]> {
  return (await scanTree({ root: '.', files: [], repo: REPO_IN_IDS, modelDirs, settings: {} })).rules;
}

async function scan(target: Target, tree: Tree, subject: string, options: LocalScanOptions): Promise<ScanResult> {
  const { modelDirs, tests, jobs, cacheDir, resident, onProgress } = options;
  return scanTree({
    ...tree,
    files: target.files,
    repo: REPO_IN_IDS,
    modelDirs: modelDirs?.map((folder) => resolve(folder)),
    tests,
    jobs,
    cacheDir,
    resident,
    cacheSlot: target.root,
    advisories: await advisoriesToUse(options.advisories),
    history: options.history && !tree.isExport ? await commitsToSearch(target, options.since) : undefined,
    onProgress: onProgress && ((progress) => onProgress({ ...progress, subject })),
  });
}

async function commitsToSearch(target: Target, since: string | undefined): Promise<{ since?: string }> {
  return since === undefined ? {} : { since: await (await import('./git-trees.ts')).findForkPoint(target, since) };
}
