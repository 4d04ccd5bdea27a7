// Running stored proofs again, for a retest or a bundle.
import type { Endpoint, Hypothesis, Surface } from '../../contract/surface.ts';
import type { Mode } from '../../target/policy.ts';
import type { Decision } from '../attempts/attempt.ts';
import { checkNamed } from '../registry.ts';
import { changesState } from '../requests/routes.ts';

export function isStateChanging({ check, endpoint }: Hypothesis): boolean {
  const { needs, intent } = checkNamed(check) ?? {};
  return needs === 'state_changing' || (changesState(endpoint) && intent?.purpose !== 'login');
}

/** The least that the proofs need, which is no more than the run that made them was allowed. */
export function modeFor(hypotheses: Hypothesis[]): Mode {
  const stateChanging = hypotheses.some(isStateChanging);
  return {
    exploit:
      stateChanging ||
      hypotheses.some(({ check, needsExploit }) => needsExploit || checkNamed(check)?.needs === 'exploit'),
    stateChanging,
    dryRun: false,
  };
}

/** The same routes for an app that has moved, as to another port. */
export function moved(
  surface: Surface,
  hypotheses: Hypothesis[],
  from: string,
  to: string,
): { surface: Surface; hypotheses: Hypothesis[] } {
  const move = <Place extends Endpoint>(endpoint: Place): Place =>
    endpoint.origin === new URL(from).origin ? { ...endpoint, origin: new URL(to).origin } : endpoint;
  return {
    surface: { ...surface, endpoints: surface.endpoints.map(move), views: surface.views?.map(move) },
    hypotheses: hypotheses.map((hypothesis) => ({ ...hypothesis, endpoint: move(hypothesis.endpoint) })),
  };
}

/** One proof that still holds outweighs all others, and "fixed" needs every one to be refuted. */
export function overallVerdict(decisions: Decision[]): {
  status: 'Fixed' | 'StillVulnerable' | 'Inconclusive';
  reason: string;
} {
  const holding = decisions.find(({ status }) => status === 'Confirmed');
  if (holding) return { status: 'StillVulnerable', reason: holding.reason };
  const open = decisions.find(({ status }) => status !== 'Refuted');
  const [first] = decisions;
  return first && !open
    ? { status: 'Fixed', reason: first.reason }
    : { status: 'Inconclusive', reason: open?.reason ?? 'No proof was run.' };
}
