import { sealedBasis } from '../../comparison/finding.ts';
import type { ScanResult } from '../../engine/report/result.ts';
import type { ScanProgress } from '../../engine/scan/options.ts';
import { messageOf } from '../../platform/errors.ts';
import { redact } from '../../platform/redact.ts';
import { Semaphore } from '../../platform/semaphore.ts';
import { hasFindings } from '../../store/finding-rows.ts';
import { selectRepo } from '../../store/repos.ts';
import { updateRunRepo } from '../../store/runs.ts';
import { borrowSightings } from '../../store/sightings.ts';
import { flag } from '../../store/tables.ts';
import type { Access } from '../access.ts';
import type { App } from '../app.ts';
import { whyNothingWasAnalysed } from '../findings/nothing-analysed.ts';
import { recordChains } from '../findings/record-chains.ts';
import { recordScan } from '../findings/record-scan.ts';
import { acceptedDrafts } from '../model-dirs.ts';
import type { ActiveRun, ScanTarget } from '../runs/active-run.ts';
import { beginRepo, failRepo, finishRepo } from '../runs/lifecycle.ts';
import { analyseRepo } from './analyse-repo.ts';
import type { ScanOrder, ScanWatcher, Workers } from './order.ts';
import { ScanTimeout } from './scan-child.ts';
import { inScanSlot } from './scan-slot.ts';

const PROGRESS_INTERVAL_MS = 3000;

export interface ScannedRepo {
  repo: string;
  /** The folder that was scanned; null when a worker did it. It may be the operator's own: never write to it. */
  root: string | null;
  /** Its findings carry the ids under which they are stored. */
  result: ScanResult;
  /** Whether it tells how the repo's own branch stands. */
  ownBranch: boolean;
  workRef?: string | undefined;
}

/**
 * Scans the run's repos and stores the results. Gives those that succeeded: a failure is that repo's alone.
 * With `holdOpen`, `RepoFinished` waits for the run's end, so that dynamic work can come between. That work needs
 * the checkouts, so the scans then stay on this machine.
 */
export async function scanRepos(app: App, run: ActiveRun, { holdOpen = false } = {}): Promise<ScannedRepo[]> {
  // A run asks for only a few slots at a time, so that a large project takes turns with the others.
  const place = (!holdOpen && app.workers) || new Semaphore(Math.max(1, app.config.run.local_workers));
  const scans = run.targets.map(async (target) => {
    const scanned = await scanOrFail(app, run, target, place);
    if (scanned ? !holdOpen : !run.signal.aborted) await finishRepo(app, run, target.repo);
    return scanned ?? [];
  });
  const scanned = (await Promise.all(scans)).flat();
  const scenes = scanned.map((one) => ({ ...one, run: run.record }));
  if (!run.signal.aborted) await recordChains(app.db, run.record, scenes);
  if (holdOpen) await app.queue.regainTurn(run.id);
  else await borrowSightings(app.db, run.id);
  return scanned;
}

async function scanOrFail(
  app: App,
  run: ActiveRun,
  target: ScanTarget,
  place: Workers | Semaphore,
): Promise<ScannedRepo | null> {
  const state = run.repo(target.repo);
  const stopping = new AbortController();
  const signal = AbortSignal.any([run.signal, stopping.signal]);
  const scan =
    place instanceof Semaphore
      ? place.run(() => scanRepo(app, run, target, null, signal), signal)
      : scanRepo(app, run, target, place, signal);
  state.stop = async (reason) => {
    stopping.abort(reason);
    await scan.catch(() => {});
  };
  try {
    return await scan;
  } catch (error) {
    // A stopped run gives its own reason to each unfinished repo.
    if (run.signal.aborted) return null;
    const message = redact(messageOf(error));
    app.log.warn({ ...run.ids, repo: target.repo, cause: message }, 'A repo was not scanned');
    failRepo(run, target.repo, error instanceof ScanTimeout ? 'Inconclusive' : 'Failed', message);
    return null;
  } finally {
    state.stop = undefined;
  }
}

async function scanRepo(
  app: App,
  run: ActiveRun,
  { repo: name, branch, commit }: ScanTarget,
  workers: Workers | null,
  signal: AbortSignal,
): Promise<ScannedRepo> {
  const repo = await selectRepo(app.db, run.project.id, name);
  if (!repo) throw new Error('The repo was deleted.');
  const order: ScanOrder = {
    repo: name,
    source: {
      source_kind: repo.source_kind,
      source_url_or_path: repo.source_url_or_path,
      branch: repo.branch,
      auth_ref: repo.auth_ref,
    },
    revision: { branch, commit },
    drafts: await acceptedDrafts(app, run.project.id),
    outline: app.config.ai.runtime !== 'none',
    hadFindings: await hasFindings(app.db, name),
    history: repo.scan_history,
  };
  let ownBranch = false;
  let workRef: string | undefined;
  const watcher: ScanWatcher = {
    signal,
    onStart: () => beginRepo(run, name),
    onCheckout({ ref, commit, onOwnBranch, onWorkBranch, atTip }) {
      workRef = onWorkBranch ? (ref ?? 'HEAD') : undefined;
      ownBranch = onOwnBranch && (atTip || run.pushed.has(name));
      return updateRunRepo(app.db, run.id, name, { ref, commit, own_branch: flag(ownBranch) });
    },
    onProgress: progressOf(run, name),
  };
  const { root, manifests, ...analysis } = await (workers?.analyse(run.id, order, watcher) ??
    inScanSlot(
      app.scanSlots,
      watcher,
      () => app.queue.yieldTurn(run.id),
      (inSlot) => analyseRepo(app, order, inSlot),
    ));

  const result = withSealedSecrets(analysis.result, app.access);
  const scene = { run: run.record, repo: name, ownBranch, workRef };
  const { findings, reported } = await recordScan(app.db, scene, result, manifests);
  run.publish({ kind: 'RepoStaticDone', ...run.ids, repo: name, n_diags: reported, elapsed_ms: run.elapsed(name) });
  const untested = whyNothingWasAnalysed(result.files);
  if (untested) failRepo(run, name, 'Inconclusive', untested);
  return { repo: name, root, result: { ...result, findings }, ownBranch: ownBranch && !untested, workRef };
}

/** The database may be on another machine, so it gets no hash against which a secret could be guessed. */
function withSealedSecrets(result: ScanResult, access: Access): ScanResult {
  const findings = result.findings.map((finding) =>
    finding.basis?.judged ? { ...finding, basis: sealedBasis(finding.basis, (value) => access.seal(value)) } : finding,
  );
  return { ...result, findings };
}

/** Ever more rarely, so that a long scan does not push the run's other events out of the replay buffer. */
function progressOf(run: ActiveRun, repo: string): (progress: ScanProgress) => void {
  let dueAt = run.elapsed(repo) + PROGRESS_INTERVAL_MS;
  return ({ phase, done, total }) => {
    const elapsed = run.elapsed(repo);
    if (elapsed < dueAt) return;
    dueAt = elapsed + Math.max(PROGRESS_INTERVAL_MS, elapsed / 5);
    run.publish({ kind: 'RepoProgress', ...run.ids, repo, phase, done, total });
  };
}
