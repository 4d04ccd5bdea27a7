// Puts a scan's questions to the model, skipping those that it has answered before.
import { fingerprintOf, sliceOf } from '../../agents/scan/slice.ts';
import type { AiSession, Task } from '../../ai/session.ts';
import type { Halt } from '../../contract/ai.ts';
import { batches, groupBy } from '../../platform/batches.ts';
import { sha256 } from '../../platform/hash.ts';
import { saveSliceHash, selectSliceHashes } from '../../store/ai-reviews.ts';
import { atomically } from '../../store/database.ts';
import type { App } from '../app.ts';
import type { ActiveRun } from '../runs/active-run.ts';
import type { ScannedRepo } from '../scan/scan-repos.ts';
import { maskedLinesFor } from './masked-lines.ts';
import type { Review } from './review.ts';
import type { ReviewTally } from './review-tally.ts';

/** Code is masked a batch at a time, since the budget may end long before the reviews do. */
const BATCH_SIZE = 100;
const MAX_FAULTS_IN_A_ROW = 5;
/** Stands for the hash of a slice whose call halted. */
const HALTED = '';

export type Tallied = Review & { tally: ReviewTally };

interface Question {
  review: Tallied;
  task: Task<unknown>;
  hash: string;
}

export interface ReviewJob {
  app: App;
  run: ActiveRun;
  session: AiSession;
  scanned: ScannedRepo[];
}

const storedKeyOf = ({ key }: Review): string => sha256(key).slice(0, 32);

async function* questionsOf({ app, run, session, scanned }: ReviewJob, reviews: Tallied[]): AsyncGenerator<Question> {
  const { adapter } = session;
  // If the model cannot be named, the first call fails for the same reason and leaves a trace.
  const model = `${adapter.runtime} ${await adapter.model(run.signal).catch(() => null)}`;
  const known = await selectSliceHashes(app.db, run.project.id);
  // Otherwise a few slices that always fail would stop every scan before it reached the rest.
  const failedBefore = (review: Review): number => Number(known.get(storedKeyOf(review)) === HALTED);
  const ordered = reviews.toSorted((a, b) => failedBefore(a) - failedBefore(b));
  for (const batch of batches(ordered, BATCH_SIZE)) {
    const byRepo = groupBy(batch, ({ repo }) => repo);
    const masking = scanned
      .filter(({ repo }) => byRepo.has(repo))
      .map(async (one) => [one.repo, await maskedLinesFor(app, one, byRepo.get(one.repo) ?? [], run.signal)] as const);
    const masked = new Map(await Promise.all(masking));
    for (const review of batch) {
      const slice = sliceOf(review.lines, (path, line) => masked.get(review.repo)?.(path, line));
      if (!slice) continue;
      if (slice.cut) review.tally.cut++;
      const task = review.task(slice);
      const hash = fingerprintOf(task, model);
      if (known.get(storedKeyOf(review)) === hash) review.tally.unchanged++;
      else yield { review, task, hash };
    }
  }
}

async function ask({ app, run, session }: ReviewJob, { review, task, hash }: Question): Promise<Halt | null> {
  const outcome = await session.ask(task);
  const slice = { ...run.ids, task_key: storedKeyOf(review) };
  if (!outcome.ok) {
    review.tally.halts.push(outcome.halt.message);
    if (outcome.halt.reason === 'UpstreamRefused') await saveSliceHash(app.db, { ...slice, slice_hash: HALTED });
    return outcome.halt;
  }
  await atomically(app.db, async (db) => {
    await review.keep(db, outcome.value, outcome.trace);
    await saveSliceHash(db, { ...slice, slice_hash: hash });
  });
  review.tally.answered++;
  return null;
}

/** Gives the reason for stopping early, if there was one. */
export async function askReviews(job: ReviewJob, reviews: Tallied[]): Promise<string | null> {
  const questions = questionsOf(job, reviews);
  let stopped: string | null = null;
  let faults = 0;
  const tallies = [...new Set(reviews.map(({ tally }) => tally))];
  const publishProgress = (): void => {
    const done = tallies.reduce((sum, { answered, unchanged, halts }) => sum + answered + unchanged + halts.length, 0);
    job.run.publish({ kind: 'ReviewProgress', ...job.run.ids, done, total: reviews.length });
  };
  publishProgress();
  const work = async (): Promise<void> => {
    for await (const question of questions) {
      if (stopped !== null) return;
      const halt = await ask(job, question);
      publishProgress();
      // A bad answer shows that the runtime is up.
      faults = !halt || halt.cause === 'refusal' || halt.cause === 'malformed_output' ? 0 : faults + 1;
      if (halt && halt.reason !== 'UpstreamRefused') stopped ??= halt.message;
      if (faults >= MAX_FAULTS_IN_A_ROW) stopped ??= `${MAX_FAULTS_IN_A_ROW} calls in a row failed.`;
    }
  };
  const workers = await Promise.allSettled(Array.from({ length: job.app.config.ai.concurrency }, work));
  for (const worker of workers) if (worker.status === 'rejected') throw worker.reason;
  return stopped;
}
