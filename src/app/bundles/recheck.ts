import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { ScanFinding, ScanResult } from '../../engine/report/result.ts';
import { scanTree } from '../../engine/scan/scan.ts';
import { readText } from '../../platform/text.ts';
import { CLAIM_FILE, Claim, EXIT_GONE, MODELS_FOLDER, SOURCE_FOLDER } from '../../repro/static-bundle.ts';

/** Names each file, as the rules that skip generated or vendored code would judge a part of a repo differently. */
export async function scanBundleFolder(
  folder: string,
  repo: string,
  files: string[],
  cacheDir?: string,
): Promise<Pick<ScanResult, 'findings' | 'files' | 'secrets'>> {
  if (files.length === 0) return { findings: [], files: [], secrets: [] };
  const modelDirs = [join(folder, MODELS_FOLDER)].filter((models) => existsSync(models));
  const result = await scanTree({ root: join(folder, SOURCE_FOLDER), files, repo, modelDirs, cacheDir, jobs: 1 });
  // A forwarding hop is a finding too, while a chain runs through it.
  return { ...result, findings: [...result.findings, ...(result.hops ?? [])] };
}

/** The finding or one that took its place: an edit to the sink gives a new id, though the flaw may be the same. */
export function successorOf(claim: Claim, findings: ScanFinding[]): ScanFinding | undefined {
  return findings.find(({ id, rule }) => rule === claim.rule && !claim.other_findings.includes(id));
}

/** Analyses an unpacked bundle. Throws when that shows neither that the finding is there nor that it is gone. */
export async function recheckBundle(folder: string): Promise<{ exitCode: number; message: string }> {
  const claim = await readClaim(join(folder, CLAIM_FILE));
  const { findings, files } = await scanBundleFolder(folder, claim.repo, claim.files);

  const found = findings.find(({ id }) => id === claim.scan_id || id === claim.id);
  if (found) return { exitCode: 0, message: `Reproduced ${claim.id} at ${found.path}:${found.line}.` };

  if (claim.scan_id === null) {
    throw new Error('These files did not give the finding when they were bundled. Scan again, and rebuild the bundle.');
  }
  const gap = files.find(({ status }) => status !== 'analysed');
  if (gap) throw new Error(`${gap.path} was not analysed in full. ${gap.reason?.message ?? ''}`);
  const changed = successorOf(claim, findings);
  if (changed)
    throw new Error(`${claim.id} is gone, but there is a new ${changed.rule} at ${changed.path}:${changed.line}.`);
  return { exitCode: EXIT_GONE, message: `Not reproduced: these files no longer give ${claim.id}.` };
}

async function readClaim(path: string): Promise<Claim> {
  const text = await readText(path);
  try {
    return Claim.parse(JSON.parse(text));
  } catch {
    throw new Error(`${path} is damaged, or was written by a newer Assayer.`);
  }
}
