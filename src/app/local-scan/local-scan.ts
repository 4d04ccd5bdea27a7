// A scan without a daemon: paths in, their results out. Nothing is written into what is scanned.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Rule, ScanResult } from '../../engine/report/result.ts';
import { modelFiles } from '../../engine/scan/model-loader.ts';
import type { Base, ScanOptions, ScanProgress } from '../../engine/scan/options.ts';
import { scanTree } from '../../engine/scan/scan.ts';
import { type RepoSettings, readSettings, SETTINGS_FILE } from '../../engine/scan/settings/settings.ts';
import { messageOf } from '../../platform/errors.ts';
import { advisoriesToUse } from '../dependencies/advisory-file.ts';
import { readBaseline } from './baseline.ts';
import { identify, type LocalScan } from './build-report.ts';
import { knownFrom, type ScannedRepo } from './known.ts';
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
  /** An advisory database or a folder of OSV records, in place of the usual database. */
  advisories?: string;
  /** Also search past commits for secrets. */
  history?: boolean;
  onProgress?: (progress: LocalProgress) => void;
}

export async function localScan(options: LocalScanOptions): Promise<LocalScan> {
  const targets = resolveTargets(options.paths);
  const empty = options.modelDirs?.find((folder) => modelFiles(folder).length === 0);
  if (empty !== undefined) throw new Error(`--models: ${empty} holds no .yaml or .yml file.`);
  const { baseline, since } = options;
  const saved = baseline === undefined ? [] : await readBaseline(baseline, targets);
  const bases = since === undefined ? [] : await scanBases(since, targets, options);

  const repos: ScannedRepo[] = [];
  for (const [index, target] of targets.entries()) {
    // A change is not judged by its own settings, but must not bring in broken ones.
    if (bases[index]) await readSettings(target.root);
    const tree = { root: target.root, base: bases[index]?.base, settings: bases[index]?.settings };
    repos.push({ target, result: await scan(target, tree, target.name, options) });
  }
  if (baseline === undefined && since === undefined) return { repos };
  const earlier = identify(bases);
  const committed = bases.map((repo) => ({ repo: repo.target.name, findings: knownFrom(repo, earlier) }));
  return { repos, references: [...saved, ...committed] };
}

/** A scan of no files still gives the rules. */
export async function listRules(modelDirs: string[] | undefined): Promise<Rule[]> {
  return (await scanTree({ root: '.', files: [], repo: REPO_IN_IDS, modelDirs, settings: {} })).rules;
}

async function scan(
  target: Target,
  tree: Pick<ScanOptions, 'root' | 'base' | 'isExport' | 'settings'>,
  subject: string,
  options: LocalScanOptions,
): Promise<ScanResult> {
  const { modelDirs, tests, jobs, cacheDir, onProgress } = options;
  return scanTree({
    ...tree,
    files: target.files,
    repo: REPO_IN_IDS,
    modelDirs: modelDirs?.map((folder) => resolve(folder)),
    tests,
    jobs,
    cacheDir,
    cacheSlot: target.root,
    advisories: await advisoriesToUse(options.advisories),
    history: options.history && !tree.isExport ? await commitsToSearch(target, options.since) : undefined,
    onProgress: onProgress && ((progress) => onProgress({ ...progress, subject })),
  });
}

async function commitsToSearch(target: Target, since: string | undefined): Promise<{ since?: string }> {
  return since === undefined ? {} : { since: await (await import('./earlier-tree.ts')).findForkPoint(target, since) };
}

interface ScannedBase extends ScannedRepo {
  base: Base;
  settings: RepoSettings;
}

/** What the same scan would have shown at the commit. A flow can change far from its sink, so a diff cannot tell. */
async function scanBases(ref: string, targets: Target[], options: LocalScanOptions): Promise<ScannedBase[]> {
  const { exportTree, findForkPoint, holdsFile, ignoreFilesIn } = await import('./earlier-tree.ts');
  const repos: ScannedBase[] = [];
  for (const target of targets) {
    const commit = await findForkPoint(target, ref);
    const copy = realpathSync(mkdtempSync(join(tmpdir(), 'assayer-since-')));
    try {
      // Named files need the settings too, whose models may lie anywhere below the root.
      const hasSettings = await holdsFile(target.root, commit, SETTINGS_FILE);
      await exportTree(target.root, commit, copy, hasSettings ? undefined : target.files);
      const settings = await readSettings(copy).catch((error: unknown) => {
        throw new Error(`At ${ref}, whose settings apply: ${messageOf(error)}`);
      });
      const result = await scan(target, { root: copy, isExport: true, settings }, `${target.name} at ${ref}`, options);
      repos.push({ target, result, settings, base: { ignoreFiles: ignoreFilesIn(copy), files: result.files } });
    } finally {
      rmSync(copy, { recursive: true, force: true });
    }
  }
  return repos;
}
