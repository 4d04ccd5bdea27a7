// Runs one check on one hypothesis, and turns whatever happens into a status with its reason.

import { randomBytes } from 'node:crypto';
import type { Verdict, VerificationAttempt } from '../../contract/pentest.ts';
import type { Hypothesis } from '../../contract/surface.ts';
import { messageOf } from '../../platform/errors.ts';
import { fitsTemplate } from '../../platform/route-names.ts';
import { ANONYMOUS } from '../../target/access-record.ts';
import { Refusal, TargetFault } from '../../target/errors.ts';
import { checkNamed } from '../registry.ts';
import { outlineOf } from '../reproof/control-outline.ts';
import { asInconclusive, type Check, inconclusive, type Outcome, Undecided, Withheld } from './check.ts';
import { exchangesOf } from './evidence.ts';
import { doubtOfRefutation } from './refutation.ts';
import { Trial, type World } from './trial.ts';

export type AttemptRecord = Omit<VerificationAttempt, 'project_id' | 'run_id' | 'finding_id'>;

export interface Decision {
  status: Verdict | 'Skipped';
  reason: string;
  /** What a retest must know of a proof. */
  proof?: Pick<Hypothesis, 'needsExploit' | 'control'> & Pick<Outcome, 'findingIds'>;
  /** The roles as which the candidate's own route was called. */
  calledAs: string[];
  /** Null when it was skipped. */
  attempt: AttemptRecord | null;
}

/** Asks the gate about the check as a whole, so that a refused one sends nothing, not even its baseline. */
function admit({ target, endpoint, hypothesis, candidateId }: Trial, check: Check): void {
  target.gate.admit(
    { method: endpoint.method, url: endpoint.origin + endpoint.path },
    {
      purpose: 'probe',
      role: ANONYMOUS,
      candidateId,
      route: endpoint.path,
      exploit: check.needs === 'exploit' || hypothesis.needsExploit,
      stateChanging: check.needs === 'state_changing',
      ...check.intent,
    },
  );
}

async function proveInEitherEncoding(trial: Trial, check: Check): Promise<Outcome> {
  const outcome = await check.prove(trial);
  const { baseline } = trial;
  if (outcome.status === 'Confirmed' || !trial.suspected || !trial.sendBodyAsForm()) return outcome;
  const asForm = await check.prove(trial).catch(asInconclusive);
  if (asForm.status === 'Confirmed') return asForm;
  trial.baseline = baseline;
  return outcome;
}

async function judge(
  trial: Trial,
  check: Check,
): Promise<Pick<Decision, 'status' | 'reason'> & Pick<Outcome, 'needsExploit' | 'findingIds'>> {
  try {
    admit(trial, check);
    const outcome = await proveInEitherEncoding(trial, check);
    const doubt = (outcome.status === 'Refuted' || outcome.wasSilent) && (await doubtOfRefutation(trial));
    return doubt ? inconclusive(doubt) : outcome;
  } catch (error) {
    trial.target.signal.throwIfAborted();
    if (error instanceof Withheld) return { status: 'Skipped', reason: error.message };
    if (error instanceof Refusal) {
      const cutShort = error.gate.endsWith('_cap') && trial.target.gate.sentFor(trial.candidateId) > 0;
      return { status: cutShort ? 'Inconclusive' : 'Skipped', reason: `${error.gate}: ${error.message}` };
    }
    const expected = error instanceof Undecided || error instanceof TargetFault;
    // One odd reply must not end a run, and must not pass for a result either.
    return { status: 'Inconclusive', reason: expected ? error.message : `The check failed: ${messageOf(error)}` };
  } finally {
    await trial.cleanUp();
  }
}

export async function attempt(world: World, hypothesis: Hypothesis, candidateId: string): Promise<Decision> {
  const check = checkNamed(hypothesis.check);
  if (!check)
    return {
      status: 'Skipped',
      reason: `There is no live check named "${hypothesis.check}".`,
      calledAs: [],
      attempt: null,
    };
  const { gate, secrets } = world.target;
  const started_at = Date.now();
  const trial = new Trial(world, hypothesis, { candidateId, attemptId: `att-${randomBytes(8).toString('hex')}` });
  const judged = await judge(trial, check);
  const { status, needsExploit, findingIds } = judged;
  const reason = secrets.redactProse(judged.reason);
  if (status === 'Skipped') return { status, reason, calledAs: [], attempt: null };
  const record: AttemptRecord = {
    id: trial.attemptId,
    candidate_id: candidateId,
    check: check.id,
    kind: trial.usedBrowser ? 'browser' : 'http',
    status,
    reason,
    roles: [...new Set(trial.observations.map(({ role }) => role))],
    request_count: gate.sentFor(candidateId),
    exchanges: exchangesOf(trial.observations, trial.deciding, status, secrets),
    artifact_paths: trial.artifactPaths,
    started_at,
    finished_at: Date.now(),
  };
  const { method, path } = hypothesis.endpoint;
  const calls = trial.observations.filter(
    ({ reply: { request } }) => request.method === method && fitsTemplate(path, new URL(request.url).pathname),
  );
  const proof =
    status === 'Confirmed'
      ? { needsExploit, control: trial.control && outlineOf(trial.control), ...(findingIds && { findingIds }) }
      : undefined;
  return { status, reason, proof, calledAs: [...new Set(calls.map(({ role }) => role))], attempt: record };
}
