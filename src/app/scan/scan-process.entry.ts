// Scans one repo for the daemon, which kills this process once it has the result.
import { readFile, realpath } from 'node:fs/promises';
import { join, sep } from 'node:path';
import type { ScanResult } from '../../engine/report/result.ts';
import type { ScanProgress } from '../../engine/scan/options.ts';
import { groupBy } from '../../platform/batches.ts';
import { messageOf } from '../../platform/errors.ts';
import type { KeptFile } from '../../store/inventory.ts';
import { keepSecretPlaces, keepSource } from '../../store/sources.ts';
import { partsOf, type ScanJob, type ScanMessage } from './scan-messages.ts';
import { scanWithDrafts } from './scan-with-drafts.ts';

const PROGRESS_INTERVAL_MS = 250;

function send(message: ScanMessage): Promise<void> {
  return new Promise((resolve) => process.send?.(message, () => resolve()));
}

/**
 * Keeps every analysed file, since a flow depends on files that it never enters, and gives the manifests' hashes.
 * A file edited since it was parsed is kept under its new hash, and so reads as missing, never as the scanned one.
 */
async function keepSources(job: ScanJob, result: ScanResult): Promise<KeptFile[]> {
  const root = await realpath(job.root);
  const keep = async (path: string): Promise<string | null> => {
    const real = await realpath(join(root, path)).catch(() => '');
    const bytes = real.startsWith(join(root, sep)) ? await readFile(real).catch(() => null) : null;
    return bytes && keepSource(job.sourcesDir, bytes);
  };
  const secrets = groupBy(result.secrets ?? [], ({ path }) => path);
  for (const file of result.files) {
    const places = secrets.get(file.path);
    if (places && file.sha256) await keepSecretPlaces(job.sourcesDir, file.sha256, places);
    if (file.status !== 'skipped' && file.sha256) await keep(file.path);
  }
  const manifests: KeptFile[] = [];
  for (const path of result.manifests) {
    const sha256 = await keep(path);
    if (sha256) manifests.push({ path, sha256 });
  }
  return manifests;
}

async function scan(job: ScanJob): Promise<void> {
  const { sourcesDir, draftsDir, ...options } = job;
  let reportedAt = 0;
  const onProgress = (progress: ScanProgress): void => {
    if (Date.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
    reportedAt = Date.now();
    void send({ kind: 'progress', progress });
  };
  const result = await scanWithDrafts({ ...options, onProgress }, draftsDir);
  const isReadLater = result.findings.length > 0 || result.hops?.length || job.outline || job.hadFindings;
  const manifests = isReadLater ? await keepSources(job, result) : [];
  for (const part of partsOf(result)) await send(part);
  await send({ kind: 'done', manifests });
}

process.on('message', (job: ScanJob) => {
  scan(job).catch((error: unknown) => send({ kind: 'failed', message: messageOf(error) }));
});
