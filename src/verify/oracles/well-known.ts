// What the checks of files and pages at well-known paths share.
import type { Endpoint } from '../../contract/surface.ts';
import { isSuccess } from '../../target/transport.ts';
import { inconclusive, type Known, type Outcome, type Proposal, refuted } from '../attempts/check.ts';
import type { Trial } from '../attempts/trial.ts';
import { newMarker } from '../probes/marker.ts';
import { firstEffect } from './effects.ts';

/** A proof needs only the start of a file. */
const FIRST_BYTES = { range: 'bytes=0-4095' };

/** Each path on each of the profile's origins. */
export function proposePaths({ profile, endpoints }: Known, paths: string[]): Proposal[] {
  const origins = new Set([profile.target_base_url, ...profile.targets].map((url) => new URL(url).origin));
  const blank = { method: 'GET', inputs: [], writes: false, traits: [], flows: [] };
  const sources: Endpoint['sources'] = [{ source: 'Crawl', id: 'well-known-paths' }];
  return [...origins].flatMap((origin) =>
    paths.map((path) => ({
      endpoint: endpoints.find((each) => each.method === 'GET' && each.origin === origin && each.path === path) ?? {
        ...blank,
        origin,
        path,
        sources,
      },
    })),
  );
}

/** A visitor gets content with this signature at the trial's path, and not at a made-up one. */
export async function proveServed(
  trial: Trial,
  signature: RegExp,
  what: string,
  { partly = false } = {},
): Promise<Outcome> {
  const { origin, path } = trial.endpoint;
  let status = 0;
  const outcome = await firstEffect([
    {
      proof: `${path} was served without a login, and its content is that of ${what}.`,
      async run(purpose) {
        const url = purpose === 'probe' ? origin + path : `${origin}/${newMarker()}`;
        const request = { method: 'GET', url, headers: partly ? FIRST_BYTES : {} };
        const reply = await trial.send(trial.target.visitor(), purpose, request, { namesOnly: true });
        status = reply.status;
        return isSuccess(reply) && signature.test(reply.text);
      },
    },
  ]);
  // A page that stands in for the whole app would hide the file too.
  if (!outcome && trial.world.reproving)
    await trial.send(trial.target.visitor(), 'control', { method: 'GET', url: `${origin}/${newMarker()}` });
  return (
    outcome ?? (status < 500 ? refuted(`It is not served (${status}).`) : inconclusive(`The app failed (${status}).`))
  );
}
