import { expect, it } from 'vitest';
import { Profile } from '../contract/profile.ts';
import { Gate } from './gate.ts';
import { Secrets } from './secrets.ts';

it('spaces turns by the rate, a group of requests counting in full', async () => {
  const { limits } = Profile.parse({ target_base_url: 'http://127.0.0.1', limits: { requests_per_second: 100 } });
  const policy = {
    mode: { exploit: false, stateChanging: false, dryRun: false },
    exclude: [],
    routes: [],
    resetFailed: false,
  };
  const scope = { origins: [], allowedOrigins: [], daemon: null };
  const gate = new Gate({ scope, policy, limits, secrets: new Secrets(), signal: new AbortController().signal });
  const started = performance.now();
  for (const count of [1, 5, 1, 4]) await gate.reserve(count);
  // A lower bound, which no load on the machine can break.
  expect(performance.now() - started).toBeGreaterThan(95);
});
