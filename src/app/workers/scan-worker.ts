// Takes jobs off the queue and scans their repos. Leases, stalled jobs and retries are BullMQ's.
import { randomUUID } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import { hostname } from 'node:os';
import { createPostgresBackend, type Job, UnrecoverableError, WaitingError, Worker } from 'bullmq';
import { messageOf } from '../../platform/errors.ts';
import { version } from '../../platform/package-files.ts';
import { redact } from '../../platform/redact.ts';
import { Semaphore } from '../../platform/semaphore.ts';
import { removeFolders, repoFolders } from '../repos.ts';
import { analyseRepo } from '../scan/analyse-repo.ts';
import type { Analysis, CheckedOut, Machine, ScanWatcher } from '../scan/order.ts';
import { ScanTimeout } from '../scan/scan-child.ts';
import { inScanSlot } from '../scan/scan-slot.ts';
import { connectionTo, type JobData, type JobProgress, type JobResult, type Jobs, QUEUE } from './jobs.ts';
import { sendAnalysis } from './parcels.ts';
import { StandIns } from './stand-ins.ts';
import { keepCacheTidy } from './tidy-cache.ts';

const WITHDRAWAL_CHECK_MS = 500;
const PROGRESS_INTERVAL_MS = 2000;

type ScanJob = Job<JobData, JobResult>;

export interface WorkerSetting {
  machine: Machine;
  jobs: Jobs;
  concurrency: number;
  /** Whether it runs inside the daemon, and so uses the daemon's own folders. */
  inDaemon: boolean;
}

interface Slot {
  of: Semaphore;
  onSlowCheckout(): void;
}

export interface ScanWorker {
  /** Takes no more jobs. Those that it still has when `handBack` aborts go back to the queue. */
  close(handBack: AbortSignal): Promise<void>;
}

/** PostgreSQL's JSON takes neither NUL nor half of a surrogate pair. */
function storableText(text: string): string {
  return text.replace(/[\0\p{Surrogate}]/gu, '\uFFFD');
}

async function scan(setting: WorkerSetting, job: ScanJob, signal: AbortSignal, slot: Slot): Promise<JobResult> {
  const { machine, jobs, inDaemon } = setting;
  const report = (progress: JobProgress): Promise<void> => job.updateProgress(progress).catch(jobs.logTrouble);
  let checkout: CheckedOut | undefined;
  let reportedAt = Date.now();
  let analysis: Analysis;
  try {
    if (job.data.version !== version) {
      throw new Error(`It runs Assayer ${version}, and the daemon ${job.data.version}. Give both the same release.`);
    }
    const watcher: ScanWatcher = {
      signal,
      onStart: () => machine.log.debug({ job: job.id }, 'Job started'),
      onCheckout(found) {
        checkout = found;
        return report({ checkout });
      },
      onProgress(progress) {
        if (Date.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
        reportedAt = Date.now();
        void report({ checkout, scan: progress });
      },
    };
    analysis = await inScanSlot(slot.of, watcher, slot.onSlowCheckout, (inSlot) =>
      analyseRepo(machine, job.data.order, inSlot),
    );
  } catch (error) {
    signal.throwIfAborted();
    const failure = `${inDaemon ? '' : `On the worker ${hostname()}: `}${redact(messageOf(error))}`;
    return { checkout, failure: storableText(failure), timedOut: error instanceof ScanTimeout };
  }
  const attempt = randomUUID();
  const sources = inDaemon ? null : repoFolders(machine, job.data.order.repo).sources;
  const parts = await sendAnalysis(jobs.handover, { jobId: String(job.id), attempt }, analysis, sources);
  return { checkout, attempt, parts };
}

/** Outside the daemon nothing would remove a deleted repo's code, so none is left behind. */
async function scanAndTidy(setting: WorkerSetting, job: ScanJob, signal: AbortSignal, slot: Slot): Promise<JobResult> {
  if (setting.inDaemon) return scan(setting, job, signal, slot);
  const { workspace, sources } = repoFolders(setting.machine, job.data.order.repo);
  await mkdir(sources, { recursive: true, mode: 0o700 });
  const result = await scan(setting, job, signal, slot).finally(() => removeFolders([workspace, sources]));
  setting.machine.log.info({ job: job.id, cause: 'failure' in result ? result.failure : undefined }, 'Job ended');
  return result;
}

function watchForWithdrawal({ queue, logTrouble }: Jobs, job: ScanJob): { signal: AbortSignal; stop(): void } {
  const withdrawn = new AbortController();
  const judge = (now: Pick<ScanJob, 'data'> | undefined): void => {
    if (!now || now.data.withdrawn) withdrawn.abort(new UnrecoverableError('The daemon withdrew this job.'));
  };
  judge(job);
  const timer = setInterval(() => queue.getJob(String(job.id)).then(judge, logTrouble), WITHDRAWAL_CHECK_MS);
  return { signal: withdrawn.signal, stop: () => clearInterval(timer) };
}

export async function startScanWorker(setting: WorkerSetting): Promise<ScanWorker> {
  const { jobs, machine, concurrency } = setting;
  const leaving = new AbortController();
  // A job that was withdrawn or lost may still be ending when the next one for its repo arrives.
  const turns = new Map<string, Semaphore>();

  const slots = new Semaphore(concurrency);

  const work = async (job: ScanJob, token?: string, lockLost?: AbortSignal): Promise<JobResult> => {
    const withdrawal = watchForWithdrawal(jobs, job);
    const signal = AbortSignal.any([withdrawal.signal, leaving.signal, ...(lockLost ? [lockLost] : [])]);
    const turn = turns.get(job.data.order.repo) ?? new Semaphore(1);
    turns.set(job.data.order.repo, turn);
    const ended = new AbortController();
    const slot = { of: slots, onSlowCheckout: (): void => standIns.add(ended.signal) };
    try {
      return await turn.run(() => scanAndTidy(setting, job, signal, slot), signal);
    } catch (error) {
      if (!leaving.signal.aborted) throw error instanceof Error ? error : new Error(String(error));
      await job.moveToWait(token);
      throw new WaitingError();
    } finally {
      withdrawal.stop();
      ended.abort();
    }
  };

  const lockDuration = Math.ceil(machine.config.run.worker_timeout_seconds * 1000);
  const recovery = { lockDuration, stalledInterval: Math.ceil(lockDuration / 2), maxStalledCount: 3 };
  const options = { connection: connectionTo(jobs.url), concurrency, runRetryDelay: 1000, ...recovery };
  const worker = new Worker(QUEUE, work, options, createPostgresBackend);
  const standIns = new StandIns(worker, jobs.logTrouble);
  // After an outage BullMQ would wait an hour for a notification before it looked at the queue again.
  Object.defineProperty(worker, 'maximumBlockTimeout', { value: 5 });
  worker.on('error', jobs.logTrouble);
  worker.on('stalled', (job) => machine.log.warn({ job }, 'A worker went silent, and its job is queued again'));
  worker.on('lockRenewalFailed', (ids) => {
    for (const id of ids) worker.cancelJob(id, 'Another worker has this job now.');
  });
  await worker.waitUntilReady().catch(async (error: unknown) => {
    await worker.close(true);
    throw error;
  });
  const stopTidying = setting.inDaemon ? undefined : keepCacheTidy(machine, jobs);
  return {
    async close(handBack) {
      stopTidying?.();
      if (handBack.aborted) leaving.abort();
      handBack.addEventListener('abort', () => leaving.abort());
      await standIns.close();
      await worker.close();
    },
  };
}
