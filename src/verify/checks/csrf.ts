import type { Endpoint, Input } from '../../contract/surface.ts';
import type { Session } from '../../target/session.ts';
import { baselineOf } from '../attempts/baseline.ts';
import { type Check, inconclusive, needed, refuted } from '../attempts/check.ts';
import { firstEffect } from '../oracles/effects.ts';
import { readersOf, readRequest } from '../oracles/readers.ts';
import { newMarker } from '../probes/marker.ts';
import { isText } from '../requests/inputs.ts';
import { isOwnUsername, isProtected } from '../requests/protected-inputs.ts';
import { withValues } from '../requests/request.ts';
import { isLogin, isRegistration, ordinaryRole } from '../requests/routes.ts';
import { isReference } from '../requests/values.ts';

/** What a browser adds to a post from another site. */
const crossSite = (): Record<string, string> => {
  const origin = `https://${newMarker()}.invalid`;
  return { origin, referer: `${origin}/`, 'sec-fetch-site': 'cross-site' };
};

function carrierOf(endpoint: Endpoint): Input | undefined {
  const texts = endpoint.inputs.filter(
    (input) => /form|body/.test(input.location) && isText(input) && !input.format && !isReference(input),
  );
  return texts.find((input) => !isProtected(endpoint, input)) ?? texts.find((input) => isOwnUsername(endpoint, input));
}

/** The cookies that a browser sends along with a post from another site. Not every browser defaults to Lax. */
function travellingCookies(session: Session, origin: string): string {
  const held = (name: string): boolean =>
    session.issuedCookies.some((line) => line.startsWith(name) && /samesite=(lax|strict)/i.test(line));
  return session
    .cookiesFor(origin)
    .split('; ')
    .filter((cookie) => !held(cookie.replace(/=.*/, '=')))
    .join('; ');
}

export const csrf: Check = {
  id: 'csrf',
  cap: 'csrf',
  cwe: 352,
  title: 'Cross-site request forgery',
  severity: 'Medium',
  remediation: 'Require a CSRF token or check the Origin header, and set SameSite on the session cookie.',
  needs: 'state_changing',
  budget: 18,
  propose({ endpoints, profile }) {
    const kind = ordinaryRole(profile)?.login.kind;
    if (kind !== 'request' && kind !== 'browser') return [];
    return endpoints
      .filter(
        (each) =>
          each.method === 'POST' && !/json|xml/.test(each.encoding ?? '') && !isLogin(each) && !isRegistration(each),
      )
      .filter((each) => carrierOf(each) && readersOf(endpoints, each).length > 0)
      .map((endpoint) => ({ endpoint }));
  },
  async prove(trial) {
    const carrier = needed(carrierOf(trial.endpoint), 'The route has no text field to carry a marker.');
    const baseline = await baselineOf(trial, trial.endpoint, carrier);
    const session = baseline.session();
    const stored = async (readers: Endpoint[], marker: string): Promise<Endpoint | undefined> => {
      for (const reader of readers) {
        const reply = await trial.send(session, 'readback', readRequest(reader, baseline.sent), {
          route: reader.path,
          focus: marker,
        });
        if (reply.text.includes(marker)) return reader;
      }
      return undefined;
    };
    const own = newMarker();
    await trial.call(session, 'control', baseline.endpoint, withValues(baseline.values(), [carrier, own]));
    const reader = await stored(readersOf(trial.endpoints, trial.endpoint), own);
    if (!reader)
      return inconclusive("The user's own post could not be read back, so a forged one could not be either.");
    const cookie = travellingCookies(session, trial.endpoint.origin);
    if (cookie === '') return refuted('A post from another site carries no cookie of the session.');
    if (!session.issuedCookies.some((line) => cookie.includes(line.replace(/=.*/, '=')))) {
      return inconclusive("The session's cookie is not set by the server, so its SameSite setting is unknown.");
    }
    const asForm = { ...baseline.endpoint, encoding: baseline.endpoint.encoding ?? 'form' };
    const outcome = await firstEffect([
      {
        proof: "A form post from another origin, with only the user's cookies and no token, was stored.",
        async run(purpose) {
          const marker = newMarker();
          const headers = { ...crossSite(), ...(purpose === 'probe' ? { cookie } : {}) };
          await trial.call(trial.target.visitor(), purpose, asForm, withValues(baseline.values(), [carrier, marker]), {
            headers,
            withoutCsrf: true,
            borrowed: true,
          });
          return (await stored([reader], marker)) !== undefined;
        },
      },
    ]);
    return outcome ?? refuted("The user's own post was stored, and the same post from another origin was not.");
  },
};
