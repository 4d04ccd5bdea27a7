import type { Endpoint } from '../../contract/surface.ts';
import { isSuccess } from '../../target/transport.ts';
import { type Check, inconclusive, needed, refuted } from '../check.ts';
import { firstEffect } from '../effects.ts';
import { newMarker } from '../marker.ts';

/** Debug and config files, each with what its content looks like. */
const SIGNATURES: Record<string, RegExp> = {
  '/.env': /^(?![\s\S]{0,200}<)[\s\S]{0,2000}?^[A-Z][A-Z0-9_]{2,60}=\S/m,
  '/.git/HEAD': /^ref: refs\/heads\//,
  '/actuator/env': /"propertySources"\s*:/,
  '/debug/pprof/': /Types of profiles available/,
  '/debug/vars': /"memstats"\s*:/,
  '/phpinfo.php': /<title>(PHP [\d.]+ - )?phpinfo\(\)/,
  '/console': /Werkzeug Debugger[\s\S]{0,2000}EVALEX = true/,
};

export const exposedFile: Check = {
  id: 'exposed_file',
  cap: 'exposed_file',
  cwe: 538,
  title: 'Debug or config file served to anyone',
  severity: 'High',
  remediation: 'Stop serving the file or turn the debug route off, and replace any secret that it held.',
  budget: 4,
  propose({ profile }) {
    const origins = new Set([profile.target_base_url, ...profile.targets].map((url) => new URL(url).origin));
    const blank = { method: 'GET', inputs: [], writes: false, traits: [], flows: [] };
    const sources: Endpoint['sources'] = [{ source: 'Crawl', id: 'well-known-paths' }];
    return [...origins].flatMap((origin) =>
      Object.keys(SIGNATURES).map((path) => ({ endpoint: { ...blank, origin, path, sources } })),
    );
  },
  async prove(trial) {
    const { origin, path } = trial.endpoint;
    const signature = needed(SIGNATURES[path], `No signature is known for ${path}.`);
    let status = 0;
    const outcome = await firstEffect([
      {
        proof: `${path} was served without a login, and its content is that of such a file.`,
        async run(purpose) {
          const url = purpose === 'probe' ? origin + path : `${origin}/${newMarker()}`;
          const reply = await trial.send(trial.target.visitor(), purpose, { method: 'GET', url }, { namesOnly: true });
          status = reply.status;
          return isSuccess(reply) && signature.test(reply.text);
        },
      },
    ]);
    return (
      outcome ??
      (status < 500 ? refuted(`The file is not served (${status}).`) : inconclusive(`The app failed (${status}).`))
    );
  },
};
