// Completes the table of who may read what: each valid read is replayed as a visitor and as every other role.
import type { Endpoint } from '../../contract/surface.ts';
import { Refusal, TargetFault } from '../../target/errors.ts';
import type { Session } from '../../target/session.ts';
import { isSuccess, type Reply } from '../../target/transport.ts';
import { elsewhere } from '../oracles/access.ts';
import { judgeReplay } from '../oracles/replay.ts';
import { newMarker } from '../probes/marker.ts';
import { type Assignment, buildRequest } from '../requests/request.ts';
import { changesState, isPlainRead } from '../requests/routes.ts';
import { baselineOf } from './baseline.ts';
import { Undecided, Withheld } from './check.ts';
import { loginProblem } from './login-evidence.ts';
import { Trial, type World } from './trial.ts';

/** The same values, with an id that nothing has. */
const withMissingId = (sent: Assignment[], key: Assignment): Assignment[] =>
  sent.map((each) => (each === key ? [key[0], /^\d+$/.test(String(key[1])) ? 2_000_000_000 : newMarker()] : each));

async function replay(world: World, endpoint: Endpoint, sessions: Session[]): Promise<void> {
  const { target } = world;
  const hypothesis = { check: 'access', endpoint, input: null, sources: [], findingIds: [] };
  const trial = new Trial(world, hypothesis, { candidateId: '', attemptId: '' });
  const { session, sent, reply: owned, endpoint: asked } = await baselineOf(trial, endpoint);
  const owner = session();
  if (!isSuccess(owned)) return;
  const request = buildRequest(asked, sent);
  const key = sent.findLast(([{ location }]) => location === 'path');
  let missing: Promise<Reply> | undefined;
  const ofMissing = (): Promise<Reply> =>
    (missing ??= trial.send(
      owner,
      'control',
      key ? buildRequest(asked, withMissingId(sent, key)) : elsewhere(request)(),
      { noRenewal: true },
    ));
  for (const other of sessions) {
    const reply =
      other === owner
        ? owned
        : await trial.send(other, 'discovery', request, { route: endpoint.path, noRenewal: true });
    const cell = await judgeReplay(reply, { owner: owner.name, owned, ofMissing, picksObject: key !== undefined });
    // A role whose login does not hold is only a visitor.
    const problem = other === target.visitor() || cell.access !== 'denied' ? undefined : loginProblem(target, other);
    target.access.judge(other.name, endpoint, problem ? { access: null, evidence: problem } : cell);
  }
}

export async function surveyAccess(world: World): Promise<void> {
  const { target, surface } = world;
  const { access, profile } = target;
  const sessions = [target.visitor(), ...profile.roles.map((role) => target.session(role))];
  for (const endpoint of surface.endpoints.filter((each) => !changesState(each) && !access.isJudged(each))) {
    try {
      if (access.hasServed(endpoint) && sessions.length > 1) await replay(world, endpoint, sessions);
      else if (isPlainRead(endpoint) && sessions.some(({ name }) => access.of(name, endpoint))) {
        const request = { method: endpoint.method, url: endpoint.origin + endpoint.path };
        for (const session of sessions.filter(({ name }) => access.of(name, endpoint) === undefined))
          await session.send(request, { purpose: 'discovery', route: endpoint.path });
      }
    } catch (error) {
      if (error instanceof Refusal && error.gate === 'run_cap') return;
      if (![Refusal, TargetFault, Undecided, Withheld].some((known) => error instanceof known)) throw error;
    }
  }
}
