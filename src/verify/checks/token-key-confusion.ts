import { createPublicKey } from 'node:crypto';
import type { Endpoint } from '../../contract/surface.ts';
import { jsonOf } from '../../target/transport.ts';
import { type Check, confirmed, inconclusive, refuted } from '../attempts/check.ts';
import type { Trial } from '../attempts/trial.ts';
import { newMarker } from '../probes/marker.ts';
import { forgeFor, hmacSignature, proposeTokenCheck } from '../probes/tokens.ts';
import { recordsOf } from '../requests/json.ts';
import { isPlainRead, named } from '../requests/routes.ts';

const MAX_KEYS = 3;

function keySetRoute(endpoints: Endpoint[]): Endpoint | undefined {
  return endpoints.find((each) => isPlainRead(each) && named(each, /\bjwks\b/));
}

async function publishedKeys(trial: Trial): Promise<string[]> {
  const route = keySetRoute(trial.endpoints);
  const keySet = route && jsonOf(await trial.read(trial.target.visitor(), route));
  return recordsOf(keySet).flatMap((key) => {
    try {
      return String(createPublicKey({ key, format: 'jwk' }).export({ type: 'spki', format: 'pem' }));
    } catch {
      return [];
    }
  });
}

export const tokenKeyConfusion: Check = {
  id: 'token_key_confusion',
  cap: 'jwt_verification',
  cwe: 347,
  title: 'A public key is accepted as the secret of a token',
  severity: 'Critical',
  remediation: "Verify tokens with a fixed algorithm for each key, never the one that a token's header names.",
  budget: 16,
  propose: (known) => (known.publicKeys?.length || keySetRoute(known.endpoints) ? proposeTokenCheck(known) : []),
  async prove(trial) {
    const forge = await forgeFor(trial);
    if (!forge) return refuted('The session holds no JSON Web Token.');
    const keys = [...(await publishedKeys(trial)), ...(trial.world.surface.publicKeys ?? [])].slice(0, MAX_KEYS);
    if (keys.length === 0) return inconclusive('No public key of the app was found.');
    const acceptsKey = (key: string): Promise<boolean> =>
      forge.accepted({ ...forge.token.header, alg: 'HS256' }, (signed) => hmacSignature('HS256', key, signed) ?? '');
    for (const key of new Set(keys.flatMap((each) => [each, each.trim()]))) {
      if (!(await acceptsKey(key))) continue;
      trial.markDeciding('probe');
      if (await acceptsKey(newMarker()))
        return inconclusive('Any key is accepted, which is for unverified_token to judge.');
      trial.markDeciding('control');
      return confirmed(
        "Tokens signed with the app's public key as an HMAC secret were accepted on every repeat. One made with another key was not.",
      );
    }
    return refuted('Tokens signed with a public key as their secret were turned away, and the real one was accepted.');
  },
};
