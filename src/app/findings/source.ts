import { ServiceError } from '../../contract/errors.ts';
import type { FindingSource } from '../../contract/finding.ts';
import { startChild } from '../../platform/child.ts';
import { packageFile } from '../../platform/package-files.ts';
import { Semaphore } from '../../platform/semaphore.ts';
import type { App } from '../app.ts';
import { repoFolders } from '../repos.ts';
import type { ExcerptJob } from './excerpts.ts';
import { getFinding } from './queries.ts';
import { scannedFilesOf } from './scanned-files.ts';

const MASKING_LIMIT_MS = 60_000;
const maskingSlots = new Semaphore(2);

/** Masking is slow on a large file, so it has a process of its own. */
async function excerptInChild(job: ExcerptJob, signal: AbortSignal): Promise<FindingSource> {
  const child = startChild(process.execPath, [packageFile('dist/source-excerpts.js')], {
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    signal,
    timeoutMs: MASKING_LIMIT_MS,
  });
  const replies: FindingSource[] = [];
  child.process.on('message', (reply: FindingSource) => {
    replies.push(reply);
    child.kill();
  });
  if (child.process.connected) child.process.send(job, () => {});
  await child.exited;
  signal.throwIfAborted();
  if (replies[0]) return replies[0];
  throw new ServiceError('internal', 'The source could not be masked, so it is not shown.');
}

export function maskedExcerpts(job: ExcerptJob, signal: AbortSignal): Promise<FindingSource> {
  return maskingSlots.run(() => excerptInChild(job, signal), signal);
}

/** `unwanted` aborts when the caller has left, as one who steps quickly through findings does. */
export async function sourceOf(app: App, id: string, unwanted: AbortSignal): Promise<FindingSource> {
  const finding = await getFinding(app, id);
  // Its line is that of an earlier commit.
  if (finding.commit) return { files: [] };
  const places = [finding, ...finding.flow];
  const { sources, manifests } = await scannedFilesOf(app, finding);
  const kept = new Map([...manifests, ...sources].map((file) => [file.path, file]));
  const files = [...new Set(places.map(({ path }) => path))].flatMap((path) => kept.get(path) ?? []);
  if (files.length === 0) return { files: [] };

  const job: ExcerptJob = {
    folder: repoFolders(app, finding.repo).sources,
    files: files.map((file) => ({
      ...file,
      lines: places.filter(({ path }) => path === file.path).map(({ line }) => line),
    })),
  };
  const signal = AbortSignal.any([unwanted, app.closing]);
  return maskedExcerpts(job, signal).catch((error: unknown) => {
    throw signal.aborted ? new ServiceError('shutting_down', 'The request was stopped before it ended.') : error;
  });
}
