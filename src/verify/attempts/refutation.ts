// A check that saw no effect has refuted nothing, unless its control reached the handler under a login that holds.

import { isReadMethod } from '../../platform/route-names.ts';
import { Refusal, TargetFault } from '../../target/errors.ts';
import type { Session } from '../../target/session.ts';
import { type Reply, redirectOf, wantsLogin } from '../../target/transport.ts';
import { type Gist, gistOf, likenessTo } from '../oracles/likeness.ts';
import { newMarker } from '../probes/marker.ts';
import { outlineOf, resembles } from '../reproof/control-outline.ts';
import type { Baseline } from '../requests/baseline.ts';
import { buildRequest, textOfValue } from '../requests/request.ts';
import { isLogin } from '../requests/routes.ts';
import { isDenied, isHealthy, isNotice, showsLoginForm } from './health.ts';
import { examineLogin, loginProblem, seekWitness } from './login-evidence.ts';
import type { Trial } from './trial.ts';

const UNREACHED = 'Nothing shows that the handler was reached:';

/** The reply without the echoes of its request. */
function saidIn(reply: Reply): Gist {
  const { url, body = '' } = reply.request;
  const { pathname, searchParams } = new URL(url);
  return gistOf(reply, [pathname, ...searchParams.values(), ...new URLSearchParams(String(body)).values()]);
}

function isAlike(one: Reply, other: Reply): boolean {
  return likenessTo(saidIn(one), saidIn(one))?.(saidIn(other)) ?? false;
}

/** A reply that is shared by all attempts, and is no part of this one's evidence or budget. */
function aside(trial: Trial, session: Session, url: string, purpose: string): Promise<Reply | undefined> {
  return trial.remembered(`${purpose} ${session.name}`, () =>
    session.send({ method: 'GET', url }, { purpose: 'control', follow: true, noRenewal: true }).catch((error) => {
      if (error instanceof Refusal || error instanceof TargetFault) return undefined;
      throw error;
    }),
  );
}

/** The value of an input chose where it leads. A return address, which holds the whole request, does not count. */
function leadsByInput({ reply, sent }: Baseline, next: URL): boolean {
  const asked = new URL(reply.request.url);
  if ([...next.searchParams.values()].some((value) => value.includes(asked.pathname) && value !== '/')) return false;
  return sent.some(([, value]) => URL.parse(textOfValue(value), asked.href)?.href === next.href);
}

async function doubtOfRedirect(trial: Trial, baseline: Baseline, next: URL): Promise<string | undefined> {
  const { reply, session } = baseline;
  const away = `${UNREACHED} the route sent the request on to ${next.pathname}.`;
  if (leadsByInput(baseline, next)) return undefined;
  const landing = await aside(trial, session(), next.origin + next.pathname, `landing ${next.origin}${next.pathname}`);
  if (!landing || !isHealthy(landing) || showsLoginForm(landing)) return away;
  const bounced = trial.target.access.readsSentTo(session().name, next).filter((path) => path !== trial.endpoint.path);
  if (bounced.length > 1) return away;
  // A form's handler answers with a redirect. So does one that is asked whether it redirects.
  const isAnswer = !isReadMethod(reply.request.method) || trial.hypothesis.check === 'open_redirect';
  return isAnswer ? undefined : away;
}

async function doubtOfPage(trial: Trial, { reply, session, endpoint }: Baseline): Promise<string | undefined> {
  const { method, url } = reply.request;
  const others = trial.observations.filter(
    (each) => each.purpose === 'probe' && each.route === endpoint.path && each.reply.request.method === method,
  );
  if (isNotice(reply)) return `${UNREACHED} the route answered with a notice that it is closed.`;
  // No page that stands in front of the handler depends on what the handler is given.
  if (others.some((each) => isHealthy(each.reply) && !isAlike(reply, each.reply))) return undefined;
  if (showsLoginForm(reply) && !endpoint.inputs.some(({ format }) => format === 'password'))
    return `${UNREACHED} the route showed a login form.`;
  const { origin, pathname } = new URL(url);
  const unknown = await aside(trial, session(), `${origin}/${newMarker()}`, `catch-all ${origin}`);
  // The home page is what many servers give for any address.
  if (unknown && pathname !== '/' && reply.text !== '' && isAlike(unknown, reply))
    return `${UNREACHED} the app gives the same page for an address that it does not have.`;
  return undefined;
}

async function doubtOfLogin(trial: Trial, session: Session): Promise<string | undefined> {
  const { target, baseline } = trial;
  await examineLogin(target, session, trial.endpoints);
  if (loginProblem(target, session) && baseline?.session() === session) {
    const request = buildRequest(baseline.endpoint, baseline.sent);
    if (isReadMethod(request.method)) await seekWitness(target, session, [request]);
    else
      await trial.remembered(`as a visitor ${request.method} ${request.url}`, () =>
        trial.call(target.visitor(), 'control', baseline.endpoint, baseline.values()),
      );
  }
  return loginProblem(target, session);
}

/** Why the attempt cannot stand as `Refuted`; undefined when it can. */
export async function doubtOfRefutation(trial: Trial): Promise<string | undefined> {
  const { target, baseline, hypothesis, control } = trial;
  if (baseline && isDenied(baseline.reply) && !isLogin(trial.endpoint))
    return `${UNREACHED} the route answered ${baseline.reply.status}.`;
  if (baseline && !wantsLogin(baseline.reply)) {
    const next = redirectOf(baseline.reply);
    const doubt = await (next ? doubtOfRedirect(trial, baseline, next) : doubtOfPage(trial, baseline));
    if (doubt) return doubt;
  }
  for (const role of target.profile.roles.filter(({ name }) => trial.observations.some((each) => each.role === name))) {
    const doubt = await doubtOfLogin(trial, target.session(role));
    if (doubt) return doubt;
  }
  if (hypothesis.control && control && !resembles(hypothesis.control, outlineOf(control)))
    return 'A plain request is no longer answered as it was when the flaw was proved, so a silent probe shows no fix. If the route was changed on purpose, run a new pentest.';
  return undefined;
}
