// Completes the table of who may read what, with one request for each role that no check has asked as.
import type { Endpoint } from '../../contract/surface.ts';
import { Refusal, TargetFault } from '../../target/errors.ts';
import type { Target } from '../../target/target.ts';
import { changesState, isPlainRead } from '../requests/routes.ts';

export async function surveyAccess(target: Target, endpoints: Endpoint[]): Promise<void> {
  const { access, profile } = target;
  const sessions = [target.visitor(), ...profile.roles.map((role) => target.session(role))];
  const hasAnswered = (endpoint: Endpoint): boolean => sessions.some(({ name }) => access.of(name, endpoint));
  for (const endpoint of endpoints.filter((each) => isPlainRead(each) && !changesState(each) && hasAnswered(each))) {
    for (const session of sessions) {
      if (access.of(session.name, endpoint) !== undefined) continue;
      try {
        const request = { method: endpoint.method, url: endpoint.origin + endpoint.path };
        await session.send(request, { purpose: 'discovery', route: endpoint.path });
      } catch (error) {
        if (error instanceof Refusal && error.gate === 'run_cap') return;
        if (!(error instanceof Refusal || error instanceof TargetFault)) throw error;
      }
    }
  }
}
