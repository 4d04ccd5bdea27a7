// Forged JSON Web Tokens. Each carries the role's own claims, so that accepting one opens nothing new.
import { createHmac } from 'node:crypto';
import type { Endpoint } from '../../contract/surface.ts';
import { isSuccess } from '../../target/transport.ts';
import { type Known, needed, type Proposal, Undecided } from '../attempts/check.ts';
import type { Trial } from '../attempts/trial.ts';
import { acceptsAlone, guardedRoute } from '../oracles/access.ts';
import { likelyGuarded } from '../requests/guarded-routes.ts';
import type { JsonRecord } from '../requests/json.ts';
import { ordinaryRole } from '../requests/routes.ts';
import { credentialsOf, tokenOf } from './credentials.ts';
import { newMarker } from './marker.ts';

const encode = (part: JsonRecord): string => Buffer.from(JSON.stringify(part)).toString('base64url');

export function hmacSignature(algorithm: unknown, key: string, signed: string): string | undefined {
  const [, bits] = /^HS(256|384|512)$/.exec(String(algorithm)) ?? [];
  return bits && createHmac(`sha${bits}`, key).update(signed).digest('base64url');
}

/** One candidate for each app whose ordinary role may hold a token, at a route that needs a login. */
export function proposeTokenCheck({ endpoints, profile }: Known): Proposal[] {
  const login = ordinaryRole(profile)?.login;
  return login
    ? likelyGuarded(endpoints)
        .slice(0, 1)
        .map((endpoint) => ({ endpoint }))
    : [];
}

export interface Forge {
  token: NonNullable<ReturnType<typeof tokenOf>>;
  route: Endpoint;
  /** Whether the app accepts tokens with this header and signature, and a claim that it never issued. */
  accepted(header: JsonRecord, sign: (signed: string) => string): Promise<boolean>;
}

/** Undefined when the role's session holds no JSON Web Token. */
export async function forgeFor(trial: Trial): Promise<Forge | undefined> {
  const session = trial.target.session(needed(ordinaryRole(trial.target.profile), 'The profile has no ordinary role.'));
  const route = await guardedRoute(trial, session);
  const token = tokenOf(session, route.origin);
  if (!token) return undefined;
  // The token goes alone, or a session cookie beside it would open the route whatever the token says.
  const credentials = Object.entries(credentialsOf(session, route.origin))
    .map(
      ([name, value]) =>
        [
          name,
          value
            .split('; ')
            .filter((part) => part.includes(token.text))
            .join('; '),
        ] as const,
    )
    .filter(([, value]) => value !== '');
  const carrying = (text: string): Record<string, string> =>
    Object.fromEntries(credentials.map(([name, value]) => [name, value.replaceAll(token.text, text)]));
  const genuine = await trial.call(trial.target.visitor(), 'control', route, [], {
    headers: carrying(token.text),
    borrowed: true,
  });
  if (!isSuccess(genuine))
    throw new Undecided('The real token alone does not open the route, so a forged one would show nothing.');
  const accepted: Forge['accepted'] = (header, sign) => {
    const forged = (): Record<string, string> => {
      const signed = `${encode(header)}.${encode({ ...token.claims, assayer: newMarker() })}`;
      return carrying(`${signed}.${sign(signed)}`);
    };
    return acceptsAlone(trial, route, forged, () => carrying(newMarker()));
  };
  return { token, route, accepted };
}
