// Chooses, redacts and checks the files of a static finding's bundle. This scans many times: run it in a child.
import { readdir, readFile, rm } from 'node:fs/promises';
import { join, posix } from 'node:path';
import type { Finding } from '../../contract/finding.ts';
import type { Region, ScanFinding } from '../../engine/report/result.ts';
import { parseSettings, SETTINGS_FILE } from '../../engine/scan/settings/settings.ts';
import { redactRegions, redactSource } from '../../platform/source-secrets.ts';
import { decodeText } from '../../platform/text.ts';
import { writeEntries } from '../../repro/extract.ts';
import { findNeeded, rankByNearness } from '../../repro/needed-files.ts';
import {
  AS_FOUND_FOLDER,
  type Claim,
  describeFlow,
  MODELS_FOLDER,
  SOURCE_FOLDER,
  staticBundleEntries,
} from '../../repro/static-bundle.ts';
import type { TarEntry } from '../../repro/ustar.ts';
import type { KeptFile } from '../../store/inventory.ts';
import { readSource } from '../../store/sources.ts';
import { scanBundleFolder, successorOf } from './recheck.ts';

interface Snapshot {
  sources: KeptFile[];
  manifests: KeptFile[];
}

export interface AssemblyJob extends Snapshot {
  finding: Finding;
  /** The engine's id, which is not the finding's once its file has been renamed. */
  finderId: string;
  /** The repo's latest files, when the finding is gone from them. */
  later?: Snapshot;
  sourcesDir: string;
  modelDirs: string[];
  draftsDir?: string;
  /** An empty private folder. */
  scratchDir: string;
}

type Files = Map<string, Uint8Array>;

export async function assembleStaticBundle(job: AssemblyJob): Promise<TarEntry[]> {
  const { finding } = job;
  const kept = await readKept(job, job.sourcesDir);
  const evidence = [...new Set([...finding.flow.map(({ path }) => path), finding.path])];
  const missing = evidence.find((path) => !kept.has(path));
  if (missing) throw new Error(`${missing} was not kept as it was when scanned. Scan the repo again.`);

  const models = await placeModels(job, kept);
  const own = await ownModels(kept);
  const choose = (extra: string[]): Files => withManifests([...evidence, ...extra], job.manifests, kept, own);
  const needed = await findNeeded(rankByNearness(evidence, textsOf(kept)), async (extra) =>
    (await scanFiles(job, choose(extra))).some((result) => result.id === job.finderId && sharesRoute(result, finding)),
  );

  const { files, redacted } = await redactAll(job, choose(needed ?? []));
  const results = await scanFiles(job, files);
  const { id, repo, rule, path, line } = finding;
  // An id hashes the sink's text, which redaction may have changed; it keeps the lines.
  const same =
    results.find((result) => result.id === job.finderId) ??
    results.find(
      (result) => redacted.includes(path) && result.rule === rule && result.path === path && result.line === line,
    );
  const claim: Claim = {
    ...{ format: 1, id, scan_id: same?.id ?? null, repo, rule, path, line },
    ...{ other_findings: results.filter((result) => result !== same).map((result) => result.id) },
    ...{ files: [...files.keys()], redacted },
  };
  // A route's path can hold a secret too.
  const flow = await redactSource(describeFlow(finding, files));
  if (!job.later) return staticBundleEntries(claim, flow, [...asSourceEntries(files), ...models]);

  const later = await redactAll(job, await laterFiles(job, job.later, claim));
  return staticBundleEntries(
    { ...claim, files: [...later.files.keys()], redacted: later.redacted },
    `${flow}\nThe lines above are in ${AS_FOUND_FOLDER}/. What is checked is ${SOURCE_FOLDER}/, from the latest scan.\n`,
    [...asSourceEntries(later.files), ...asSourceEntries(files, AS_FOUND_FOLDER), ...models],
  );
}

/** What has become of the claim's files, with any others that the fix needs, such as a new helper. */
async function laterFiles(job: AssemblyJob, later: Snapshot, claim: Claim): Promise<Files> {
  const kept = await readKept(later, job.sourcesDir);
  const lost = later.sources.find(({ path }) => claim.files.includes(path) && !kept.has(path));
  if (lost) throw new Error(`${lost.path} was not kept as it was when scanned. Scan the repo again.`);
  const remaining = claim.files.filter((path) => kept.has(path));
  const own = await ownModels(kept);
  const choose = (extra: string[]): Files => withManifests([...remaining, ...extra], later.manifests, kept, own);
  const needed = await findNeeded(
    rankByNearness(remaining, textsOf(kept)),
    async (extra) => !successorOf(claim, await scanFiles(job, (await redactAll(job, choose(extra))).files)),
  );
  return choose(needed ?? []);
}

async function redactAll(job: AssemblyJob, original: Files): Promise<{ files: Files; redacted: string[] }> {
  const files: Files = new Map();
  const { secrets = [] } = await scanFolder(job, original);
  for (const [path, bytes] of original) {
    const own = secrets.filter((secret) => secret.path === path);
    files.set(path, await redactFile(bytes, own));
  }
  return { files, redacted: [...files.keys()].filter((path) => files.get(path) !== original.get(path)) };
}

function textsOf(files: Files): Map<string, string> {
  return new Map([...files].map(([path, bytes]) => [path, decodeText(bytes)]));
}

async function readKept({ sources, manifests }: Snapshot, sourcesDir: string): Promise<Files> {
  const kept: Files = new Map();
  for (const { path, sha256 } of [...manifests, ...sources]) {
    const bytes = await readSource(sourcesDir, sha256);
    if (bytes) kept.set(path, bytes);
  }
  return kept;
}

/** Accepted drafts go in only when the finding needs them, since they can hide one that does not. */
async function placeModels(job: AssemblyJob, kept: Files): Promise<TarEntry[]> {
  const own = await readModels(job.modelDirs);
  await writeEntries(own, job.scratchDir);
  if (job.draftsDir === undefined || (await scanFiles(job, kept)).some(({ id }) => id === job.finderId)) return own;
  const all = await readModels([...job.modelDirs, job.draftsDir]);
  await writeEntries(all.slice(own.length), job.scratchDir);
  return all;
}

/** The operator's own library models, without which the finding may not exist. */
async function readModels(folders: string[]): Promise<TarEntry[]> {
  const models: TarEntry[] = [];
  for (const [index, folder] of folders.entries()) {
    for (const path of (await readdir(folder, { recursive: true })).sort()) {
      if (!/\.ya?ml$/i.test(path) || /(^|\/)fixtures\//.test(path)) continue;
      models.push({ path: `${MODELS_FOLDER}/${index}/${path}`, bytes: await readFile(join(folder, path)) });
    }
  }
  return models;
}

/** The folders of models that the repo's settings name. */
async function ownModels(kept: Files): Promise<string[]> {
  const settings = kept.get(SETTINGS_FILE);
  return (settings && (await parseSettings(decodeText(settings))).models) || [];
}

/** Adds the manifests of the folders that hold these files, and the repo's own models. */
function withManifests(paths: string[], manifests: KeptFile[], kept: Files, modelFolders: string[]): Files {
  const governs = (manifest: string): boolean => {
    if (modelFolders.some((models) => manifest.startsWith(models))) return true;
    const folder = posix.dirname(manifest);
    return folder === '.' || paths.some((path) => path.startsWith(`${folder}/`));
  };
  const all = [...paths, ...manifests.map(({ path }) => path).filter(governs)].sort();
  return new Map(
    all.flatMap((path) => {
      const bytes = kept.get(path);
      return bytes ? [[path, bytes]] : [];
    }),
  );
}

/** One way in is enough, but with its full path: the id alone may not need the file that mounts the route. */
function sharesRoute(result: ScanFinding, { routes }: Finding): boolean {
  const known = new Set(routes.map(({ method, path }) => `${method} ${path}`));
  return known.size === 0 || result.routes.some(({ method, path }) => known.has(`${method} ${path}`));
}

async function scanFiles(job: AssemblyJob, files: Files): Promise<ScanFinding[]> {
  return (await scanFolder(job, files)).findings;
}

async function scanFolder({ scratchDir, finding }: AssemblyJob, files: Files): ReturnType<typeof scanBundleFolder> {
  await rm(join(scratchDir, SOURCE_FOLDER), { recursive: true, force: true });
  await writeEntries(asSourceEntries(files), scratchDir);
  return scanBundleFolder(scratchDir, finding.repo, [...files.keys()], join(scratchDir, 'cache'));
}

function asSourceEntries(files: Files, folder = SOURCE_FOLDER): TarEntry[] {
  return [...files].map(([path, bytes]) => ({ path: `${folder}/${path}`, bytes }));
}

/** A file with no secret keeps its very bytes; one with a secret becomes UTF-8. */
async function redactFile(bytes: Uint8Array, secrets: Region[]): Promise<Uint8Array> {
  const text = decodeText(bytes);
  const redacted = await redactSource(redactRegions(text, secrets));
  return redacted === text ? bytes : Buffer.from(redacted);
}
