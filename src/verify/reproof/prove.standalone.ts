// The program in a live bundle: the same gate and oracles as a pentest, built into one file that needs only Node.
import { readFileSync } from 'node:fs';
import { messageOf } from '../../platform/errors.ts';
import { findChromium } from '../../target/browser.ts';
import { originsOf, variablesOf } from '../../target/profile.ts';
import { Target } from '../../target/target.ts';
import { attempt, type Decision } from '../attempts/attempt.ts';
import { type BundledProof, EXIT_FIXED, PROOF_FILE } from './bundled-proof.ts';
import { modeFor, moved, overallVerdict } from './reproof.ts';

const EXIT_CODES = { StillVulnerable: 0, Fixed: EXIT_FIXED, Inconclusive: 2 };

function say(line: string): void {
  process.stdout.write(`${line.replace(/\p{Cc}/gu, ' ')}\n`);
}

async function prove(): Promise<number> {
  const { ASSAYER_TARGET_URL, ASSAYER_ALLOWED_ORIGINS, ASSAYER_SIGNING_KEY, ASSAYER_LISTENER_PORT, CHROMIUM } =
    process.env;
  const proof: BundledProof = JSON.parse(readFileSync(PROOF_FILE, 'utf8'));
  const profile = { ...proof.profile, target_base_url: ASSAYER_TARGET_URL || proof.profile.target_base_url };
  const { surface, hypotheses } = moved(
    proof.surface,
    proof.hypotheses,
    proof.profile.target_base_url,
    profile.target_base_url,
  );
  const unset = variablesOf([profile.roles, profile.headers]).filter((name) => !process.env[name]);
  if (unset.length > 0) say(`Not set, so a role that needs it cannot log in: ${unset.join(', ')}`);
  const mode = modeFor(hypotheses);
  const target = new Target({
    profile,
    mode: { ...mode, exploit: mode.exploit || process.env.ASSAYER_EXPLOIT_MODE === '1' },
    scope: {
      origins: originsOf(profile),
      allowedOrigins: ASSAYER_ALLOWED_ORIGINS?.split(',').filter(Boolean) ?? [],
      daemon: null,
    },
    chromium: findChromium(CHROMIUM),
    listenerPort: Number(ASSAYER_LISTENER_PORT) || undefined,
    signal: new AbortController().signal,
  });
  target.gate.policy.routes = surface.endpoints;
  const signingKeys = ASSAYER_SIGNING_KEY === undefined ? undefined : async () => ASSAYER_SIGNING_KEY.split('\n');
  const world = {
    target,
    surface,
    signingKeys,
    hasOldKeys: signingKeys !== undefined,
    artifactsFolder: undefined,
    sharedFolder: process.env.ASSAYER_SHARED_DIR,
    isolated: false,
    wasProved: true,
    reproving: true,
    memory: new Map(),
  };
  const decisions: Decision[] = [];
  try {
    await target.start();
    for (const [index, hypothesis] of hypotheses.entries()) {
      const decision = await attempt(world, hypothesis, `proof-${index}`);
      for (const { purpose, role, request, response, decisive } of decision.attempt?.exchanges ?? []) {
        say(
          `${purpose.padEnd(8)} ${role}: ${request.method} ${request.url} ${request.body ?? ''} -> ${response.status}${decisive ? ` (the deciding ${decisive})` : ''}`,
        );
      }
      decisions.push(decision);
    }
  } finally {
    await target.stop();
  }
  const { status, reason } = overallVerdict(decisions);
  say(
    `${{ StillVulnerable: 'Reproduced', Fixed: 'No longer reproduces', Inconclusive: 'Inconclusive' }[status]}: ${reason}`,
  );
  return EXIT_CODES[status];
}

prove().then(
  (code) => {
    process.exitCode = code;
  },
  (error: unknown) => {
    say(`Inconclusive: ${messageOf(error)}`);
    process.exitCode = EXIT_CODES.Inconclusive;
  },
);
