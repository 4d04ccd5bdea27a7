import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { ScanResult } from '../../engine/report/result.ts';
import { scanTree } from '../../engine/scan/scan.ts';
import { readText } from '../../platform/text.ts';
import { CLAIM_FILE, Claim, EXIT_GONE, MODELS_FOLDER, SOURCE_FOLDER } from '../../repro/static-bundle.ts';

/** Names each file, as the rules that skip generated or vendored code would judge a part of a repo differently. */
export function scanBundleFolder(
  folder: string,
  repo: string,
  files: string[],
  cacheDir?: string,
): Promise<ScanResult> {
  const modelDirs = [join(folder, MODELS_FOLDER)].filter((models) => existsSync(models));
  return scanTree({ root: join(folder, SOURCE_FOLDER), files, repo, modelDirs, cacheDir, jobs: 1 });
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
  // An edit to the sink gives a new id, though the flaw may be the same.
  const changed = findings.find(({ id, rule }) => rule === claim.rule && !claim.other_findings.includes(id));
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
