// Proves one finding on the operator's running app, and sends that proof again after an edit.
import type { FixVerdict, ProofAnswer } from '../../contract/assistant.ts';
import type { Hypothesis, Surface } from '../../contract/surface.ts';
import { attempt, type Decision } from '../../verify/attempts/attempt.ts';
import { moved, overallVerdict } from '../../verify/reproof/reproof.ts';
import { conductPentest } from '../pentest/conduct.ts';
import { reproofOf, targetFor, whileUp, worldOf } from '../pentest/live-app.ts';
import { type LocalPentest, prepareLocalJob } from '../pentest/local-pentest.ts';

/** The most telling first. */
const VERDICTS: Decision['status'][] = ['Confirmed', 'Inconclusive', 'Skipped', 'Refuted'];
const SHOWN_EXCHANGES = 4;

export interface LiveProof {
  baseUrl: string;
  surface: Surface;
  hypotheses: Hypothesis[];
}

export async function proveFinding(
  options: LocalPentest,
  findingId: string,
): Promise<{ answer: ProofAnswer; proof?: LiveProof }> {
  const { job } = await prepareLocalJob(options);
  const target = targetFor(job, job.settings.mode);
  const only = ({ findingIds }: Hypothesis): boolean => findingIds.includes(findingId);
  const { results, surface, obstacle } = await conductPentest({ ...job, only }, target);
  const [best] = results
    .map(({ decision }) => decision)
    .sort((a, b) => VERDICTS.indexOf(a.status) - VERDICTS.indexOf(b.status));
  const hypotheses = results.flatMap(({ decision, hypothesis }) => (decision.status === 'Confirmed' ? hypothesis : []));
  return {
    answer: {
      status: best?.status ?? (obstacle ? 'Inconclusive' : 'Skipped'),
      reason: best?.reason ?? obstacle ?? 'No live check fits this kind of flaw, or no route reaches it.',
      requests: target.gate.sent,
      evidence: best?.attempt?.exchanges.slice(-SHOWN_EXCHANGES) ?? [],
    },
    ...(hypotheses.length > 0 && { proof: { baseUrl: job.profile.target_base_url, surface, hypotheses } }),
  };
}

export async function proveAgain(options: LocalPentest, proof: LiveProof): Promise<FixVerdict> {
  const { job } = await prepareLocalJob(options);
  const { surface, hypotheses } = moved(proof.surface, proof.hypotheses, proof.baseUrl, job.profile.target_base_url);
  const target = targetFor(job, job.settings.mode);
  const decisions: Decision[] = [];
  await whileUp(job, target, async () => {
    const world = { ...worldOf(job, target, surface), ...reproofOf(job, hypotheses, true) };
    for (const [index, hypothesis] of hypotheses.entries()) {
      decisions.push(await attempt(world, hypothesis, `cand-${index}`));
      if (await target.resetIfChanged()) world.memory.clear();
    }
  });
  const verdict = overallVerdict(decisions);
  const mayBeStale = verdict.status === 'StillVulnerable' && job.profile.launch.mode === 'running';
  return mayBeStale ? { ...verdict, reason: `${verdict.reason} Assayer did not restart the app.` } : verdict;
}
