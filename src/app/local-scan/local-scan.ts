// A scan without a daemon: paths in, one report out. Nothing is written into what is scanned.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { factsOf, readingOf } from '../../contract/reading.ts';
import type { Rule, ScanFinding, ScanResult } from '../../engine/report/result.ts';
import { modelFiles } from '../../engine/scan/model-loader.ts';
import type { ScanProgress } from '../../engine/scan/options.ts';
import { scanTree } from '../../engine/scan/scan.ts';
import type { LeftOut, Report, ReportFinding } from '../../formats/report.ts';
import { sha256 } from '../../platform/hash.ts';
import { version } from '../../platform/package-files.ts';
import { advisoriesToUse } from '../dependencies/advisory-file.ts';
import { type KnownFinding, readBaseline, withoutKnown } from './baseline.ts';
import { withChains } from './chains.ts';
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
  jobs?: number;
  cacheDir?: string;
  baseline?: string;
  since?: string;
  /** An advisory database or a folder of OSV records, in place of the usual database. */
  advisories?: string;
  /** Also search past commits for secrets. */
  history?: boolean;
  includeQuarantine?: boolean;
  includeSuppressed?: boolean;
  onProgress?: (progress: LocalProgress) => void;
}

interface ScannedRepo {
  target: Target;
  result: ScanResult;
}

export async function localScan(options: LocalScanOptions): Promise<Report> {
  const targets = resolveTargets(options.paths);
  const empty = options.modelDirs?.find((folder) => modelFiles(folder).length === 0);
  if (empty !== undefined) throw new Error(`--models: ${empty} holds no .yaml or .yml file.`);
  const baseline = options.baseline === undefined ? [] : await readBaseline(options.baseline);
  const earlier = options.since === undefined ? [] : await findingsSince(options.since, targets, options);

  const repos: ScannedRepo[] = [];
  for (const target of targets) repos.push({ target, result: await scan(target, target.root, target.name, options) });
  const all = identify(repos);
  const fresh = new Set(withoutKnown(all, baseline));
  const freshSince = new Set(withoutKnown(all, earlier));
  const causeOf = (finding: ReportFinding): keyof LeftOut | null =>
    hiddenBecause(finding, options) ?? (fresh.has(finding) && freshSince.has(finding) ? null : 'known');
  const report = buildReport(repos, all, causeOf);
  return repos.length > 1 ? withChains(report, repos) : report;
}

/** A scan of no files still gives the rules. */
export async function listRules(modelDirs: string[] | undefined): Promise<Rule[]> {
  return (await scanTree({ root: '.', files: [], repo: REPO_IN_IDS, modelDirs })).rules;
}

async function scan(target: Target, root: string, subject: string, options: LocalScanOptions): Promise<ScanResult> {
  const { modelDirs, jobs, cacheDir, onProgress } = options;
  return scanTree({
    root,
    files: target.files,
    repo: REPO_IN_IDS,
    modelDirs: modelDirs?.map((folder) => resolve(folder)),
    jobs,
    cacheDir,
    cacheSlot: target.root,
    advisories: await advisoriesToUse(options.advisories),
    history: options.history && root === target.root ? await commitsToSearch(target, options.since) : undefined,
    onProgress: onProgress && ((progress) => onProgress({ ...progress, subject })),
  });
}

async function commitsToSearch(target: Target, since: string | undefined): Promise<{ since?: string }> {
  return since === undefined ? {} : { since: await (await import('./earlier-tree.ts')).findForkPoint(target, since) };
}

/** What the same scan would have shown at the commit. A flow can change far from its sink, so a diff cannot tell. */
async function findingsSince(ref: string, targets: Target[], options: LocalScanOptions): Promise<KnownFinding[]> {
  const { exportTree, findForkPoint } = await import('./earlier-tree.ts');
  const repos: ScannedRepo[] = [];
  for (const target of targets) {
    const commit = await findForkPoint(target, ref);
    const copy = mkdtempSync(join(tmpdir(), 'assayer-since-'));
    try {
      await exportTree(target.root, commit, copy, target.files);
      repos.push({ target, result: await scan(target, copy, `${target.name} at ${ref}`, options) });
    } finally {
      rmSync(copy, { recursive: true, force: true });
    }
  }
  return identify(repos).filter((finding) => hiddenBecause(finding, options) === null);
}

/** Gives each finding its repo. The same code at the same path in a later repo gets an id of its own. */
function identify(repos: ScannedRepo[]): ReportFinding[] {
  const taken = new Set<string>();
  return repos.flatMap(({ target, result }) =>
    result.findings.map(({ id: ownId, ...finding }) => {
      let id = ownId;
      while (taken.has(id)) id = `find-${sha256(id).slice(0, 16)}`;
      taken.add(id);
      return { id, repo: target.name, ...finding };
    }),
  );
}

function hiddenBecause(finding: ScanFinding, options: LocalScanOptions): keyof LeftOut | null {
  if (finding.suppression && !options.includeSuppressed) return 'suppressed';
  return finding.confidence === 'Low' && !options.includeQuarantine ? 'quarantined' : null;
}

function countEach<Key extends string>(keys: Key[], values: (Key | null)[]): Record<Key, number> {
  return Object.fromEntries(keys.map((key) => [key, values.filter((value) => value === key).length])) as Record<
    Key,
    number
  >;
}

function buildReport(
  repos: ScannedRepo[],
  all: ReportFinding[],
  causeOf: (finding: ReportFinding) => keyof LeftOut | null,
): Report {
  const leftOut = (findings: ReportFinding[]): LeftOut =>
    countEach(['suppressed', 'quarantined', 'known'], findings.map(causeOf));
  const findings = all.filter((finding) => causeOf(finding) === null);
  const files = repos.flatMap(({ target, result }) => result.files.map((file) => ({ repo: target.name, ...file })));
  const severities = findings.map(({ severity }) => severity);
  const statuses = files.map(({ status }) => status);
  return {
    format_version: 1,
    tool: { name: 'assayer', version },
    summary: {
      findings: findings.length,
      by_severity: countEach(['Critical', 'High', 'Medium', 'Low'], severities),
      ...leftOut(all),
      files: countEach(['analysed', 'partial', 'skipped'], statuses),
      lines: files.reduce((sum, { status, lines }) => sum + (status === 'skipped' ? 0 : lines), 0),
      reading: readingOf(...repos.map(({ result }) => factsOf(result))),
    },
    repos: repos.map(({ target: { name, shownRoot }, result }) => ({
      name,
      root: shownRoot,
      reading: readingOf(factsOf(result)),
      left_out: leftOut(all.filter(({ repo }) => repo === name)),
    })),
    findings,
    rules: [...new Map(repos.flatMap(({ result }) => result.rules.map((rule) => [rule.id, rule]))).values()],
    routes: repos.flatMap(({ target, result }) => result.routes.map((route) => ({ repo: target.name, ...route }))),
    files,
  };
}
