// Gives a valid request to each route that no check has given one, and says what stands in the way of the rest.
import type { Reach, ReachCause } from '../../contract/reach.ts';
import { type Endpoint, isHearsay } from '../../contract/surface.ts';
import { ANONYMOUS } from '../../target/access-record.ts';
import { Refusal, TargetFault } from '../../target/errors.ts';
import type { Reply } from '../../target/transport.ts';
import { baselineOf } from '../attempts/baseline.ts';
import { Undecided, Withheld } from '../attempts/check.ts';
import { isDenied, isHealthy } from '../attempts/health.ts';
import { Trial, type World } from '../attempts/trial.ts';
import { madeFor, relate } from './chains.ts';
import { guess, noteAnswer } from './guessing.ts';
import { notesOn } from './notebook.ts';
import { isRead, isRegistration, objectPath, ordinaryRole, pathInputs } from './routes.ts';
import { NoOwnObject } from './valid-request.ts';

const ADVICE: Record<ReachCause, string> = {
  mode: 'They change state. Allow that (--exploit --allow-state-changing) on a disposable app.',
  unknown_effect:
    'The source does not show that they only read. Vouch for them in the profile, or allow state changes.',
  login: 'Every role was turned away. Add a role that may call them to the profile.',
  values:
    'The app refused every request that was built. Give "values" in the profile, or record real ones (assayer record).',
  not_served: 'The app answers 404. They may be switched off in its settings, or lie below another prefix.',
  app_error: 'The app failed on them. See its log; real values from a recording (assayer record) may help.',
  no_own_object: 'They would change an object that the run could not create. Add "launch.reset" to the profile.',
  withheld: "They end a session, change a role's credentials or destroy data, so no mode sends them.",
  excluded: 'The profile excludes them.',
  cap: 'The run reached its cap. Raise "limits.max_requests".',
  no_answer: 'The app gave no answer, or a role could not log in.',
  dry_run: 'A dry run sends nothing.',
};

function causeOf(error: unknown, endpoint: Endpoint): ReachCause {
  if (error instanceof NoOwnObject) return 'no_own_object';
  if (error instanceof Withheld) return 'withheld';
  if (error instanceof TargetFault) return 'no_answer';
  if (error instanceof Undecided) return 'values';
  if (!(error instanceof Refusal)) throw error;
  if (error.gate === 'excluded' || error.gate === 'dry_run') return error.gate;
  if (error.gate.endsWith('_cap')) return 'cap';
  if (error.gate !== 'safe_mode' && error.gate !== 'state_changing') return 'withheld';
  return endpoint.method === 'GET' && isRead(endpoint) && !endpoint.writes ? 'unknown_effect' : 'mode';
}

/** It deletes the one object that its path names, or a part of that, and nothing else. */
function deletesOneObject(endpoint: Endpoint): boolean {
  const action = endpoint.path.slice(objectPath(endpoint.path).length).replace(/\/$/, '');
  return (
    pathInputs(endpoint).length > 0 &&
    (endpoint.method === 'DELETE' ? /^(\/[\w-]+)?$/.test(action) : /^\/(delete|remove|destroy)$/.test(action))
  );
}

async function deleteOwn(trial: Trial): Promise<void> {
  const { target, endpoint } = trial;
  const roles = [ordinaryRole(target.profile), target.profile.roles.find(({ admin }) => admin)];
  const sessions = roles.flatMap((role) => (role ? [target.session(role)] : []));
  for (const session of sessions.length > 0 ? sessions : [target.visitor()]) {
    const made = await madeFor(trial, session, endpoint, { toDelete: true });
    if (!made || !(await made.isOurs())) continue;
    const remove = (): Promise<Reply> => trial.call(session, 'baseline', endpoint, made.values, { ownObject: true });
    let reply = await remove();
    if (!isHealthy(reply) && !isDenied(reply)) {
      await relate(trial, session, endpoint, made.values);
      reply = await remove();
    }
    noteAnswer(trial, endpoint, reply);
    if (!isDenied(reply)) return;
  }
  throw new Withheld('It deletes, and the run could make no object of its own for that.');
}

async function ask(trial: Trial): Promise<void> {
  const { target, endpoint } = trial;
  const ownObject = deletesOneObject(endpoint);
  const request = { method: endpoint.method, url: endpoint.origin + endpoint.path };
  target.gate.admit(request, { purpose: 'baseline', role: ANONYMOUS, route: endpoint.path, ownObject });
  const notes = notesOn(target, endpoint);
  if (ownObject) return deleteOwn(trial);
  const session = notes.answer && !isRead(endpoint) ? undefined : (await baselineOf(trial, endpoint)).session;
  const admin = target.profile.roles.find((role) => role.admin);
  if (!notes.answer?.isValid && isRegistration(endpoint) && admin) {
    await guess(trial, endpoint, { session: () => target.session(admin), fixed: [], purpose: 'baseline' });
  }
  // The source does not say which inputs are optional, and a made-up filter or sort order may be all that is wrong.
  const bare = endpoint.inputs.filter(({ required }) => required);
  if (
    session &&
    isRead(endpoint) &&
    !notes.answer?.isValid &&
    !notes.answer?.isDenied &&
    bare.length < endpoint.inputs.length
  ) {
    await guess(trial, { ...endpoint, inputs: bare }, { session, fixed: [], purpose: 'baseline' });
  }
}

function logsRoleIn({ target }: World, { method, origin, path }: Endpoint): boolean {
  return target.profile.roles.some((role) => {
    const { login, hasLoggedIn } = target.session(role);
    const url =
      login?.kind === 'request' && hasLoggedIn ? new URL(login.path, target.profile.target_base_url) : undefined;
    return method === 'POST' && url?.origin === origin && url.pathname.replace(/\/$/, '') === path.replace(/\/$/, '');
  });
}

/** Why the route has had no valid request, after one more try; undefined when it has had one. */
async function obstacleOf(world: World, endpoint: Endpoint): Promise<ReachCause | undefined> {
  const { target } = world;
  const notes = notesOn(target, endpoint);
  if (notes.answer?.isValid || logsRoleIn(world, endpoint)) return undefined;
  const hypothesis = { check: 'reach', endpoint, input: null, sources: [], findingIds: [] };
  const trial = new Trial(world, hypothesis, { candidateId: '', attemptId: '' });
  try {
    await ask(trial);
  } catch (error) {
    const cause = causeOf(error, endpoint);
    // A template may have called it on an account of its own.
    if (cause === 'withheld' && target.access.hasServed(endpoint)) return undefined;
    if (!notes.answer) return cause;
  } finally {
    await trial.cleanUp();
  }
  const { isValid, isDenied, status = 0 } = notes.answer ?? {};
  if (isValid) return undefined;
  if (status === 404 && endpoint.inputs.every(({ location }) => location !== 'path')) return 'not_served';
  return isDenied ? 'login' : status >= 500 ? 'app_error' : 'values';
}

/** `afterRoute` lets the caller undo what a route's requests changed. */
export async function surveyReach(world: World, afterRoute: () => Promise<void>): Promise<Reach> {
  const counted: { endpoint: Endpoint; cause: ReachCause | undefined }[] = [];
  for (const endpoint of world.surface.endpoints) {
    world.target.signal.throwIfAborted();
    const cause = await obstacleOf(world, endpoint);
    await afterRoute();
    // A script may spell no more than the base of other addresses.
    if (!(isHearsay(endpoint) && notesOn(world.target, endpoint).answer?.status === 404))
      counted.push({ endpoint, cause });
  }
  // A later route may have needed this one, and got through.
  for (const each of counted) if (notesOn(world.target, each.endpoint).answer?.isValid) each.cause = undefined;
  const reading = counted.filter(({ endpoint }) => isRead(endpoint));
  const missed = (Object.keys(ADVICE) as ReachCause[]).map((cause) => ({
    cause,
    advice: ADVICE[cause],
    routes: counted
      .filter((each) => each.cause === cause)
      .map(({ endpoint }) => ({
        method: endpoint.method,
        path: world.target.secrets.redact(endpoint.path),
        status: notesOn(world.target, endpoint).answer?.status ?? null,
      })),
  }));
  return {
    routes: counted.length,
    reached: counted.filter(({ cause }) => !cause).length,
    reading_routes: reading.length,
    reading_reached: reading.filter(({ cause }) => !cause).length,
    missed: missed.filter(({ routes }) => routes.length > 0).sort((a, b) => b.routes.length - a.routes.length),
  };
}
