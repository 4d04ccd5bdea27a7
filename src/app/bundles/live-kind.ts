import { readFile } from 'node:fs/promises';
import { signingKeysIn } from '../../candidates/repo-hints.ts';
import type { Finding } from '../../contract/finding.ts';
import type { Exchange } from '../../contract/pentest.ts';
import type { Profile } from '../../contract/profile.ts';
import { packageFile } from '../../platform/package-files.ts';
import { redactRegions, redactSource } from '../../platform/source-secrets.ts';
import { decodeText } from '../../platform/text.ts';
import { describeFlow } from '../../repro/static-bundle.ts';
import { fitsUstar, type TarEntry } from '../../repro/ustar.ts';
import { selectAttempt } from '../../store/pentests.ts';
import { readSecretPlaces } from '../../store/sources.ts';
import { selectProofs } from '../../store/vulnerabilities.ts';
import { CallbackListener } from '../../target/listener.ts';
import { checkScope, mapHeaders, mapLogin, originsOf, portableProfile, variablesOf } from '../../target/profile.ts';
import { Secrets } from '../../target/secrets.ts';
import { type BundledProof, EXIT_FIXED, PROOF_FILE, PROVER_FILE } from '../../verify/reproof/bundled-proof.ts';
import { modeFor } from '../../verify/reproof/reproof.ts';
import type { App } from '../app.ts';
import { scannedFilesOf } from '../findings/scanned-files.ts';
import { profileOf } from '../pentest/project-profile.ts';
import { scopeOf } from '../pentest/settings.ts';
import { storedProofsOf } from '../pentest/stored-proofs.ts';
import { getProject } from '../projects.ts';
import { repoFolders } from '../repos.ts';
import type { BundleKind } from './bundle-kind.ts';

const listeners = new WeakMap<App, CallbackListener>();

function listenerOf(app: App): CallbackListener {
  const known = listeners.get(app);
  if (known) return known;
  const listener = new CallbackListener();
  listeners.set(app, listener);
  app.closing.addEventListener('abort', () => void listener.close());
  return listener;
}

/** The value of each variable that the bundle's profile names. */
function variablesFor(profile: Profile): Record<string, string> {
  const values = Object.fromEntries(
    variablesOf([profile.roles, profile.headers]).map((name) => [name, process.env[name] ?? '']),
  );
  const note = (text: string, secretName?: string): string => {
    if (secretName && variablesOf(text).length === 0) values[secretName] = text;
    return text;
  };
  for (const { name, login } of profile.roles) mapLogin(name, login, note);
  mapHeaders(profile, note);
  return values;
}

function script({ profile, hypotheses }: BundledProof, exchanges: Exchange[]): string {
  const shown = (['control', 'probe'] as const).flatMap((side) => {
    const exchange =
      exchanges.find(({ decisive }) => decisive === side) ?? exchanges.findLast(({ purpose }) => purpose === side);
    return exchange ? { ...exchange, purpose: side } : [];
  });
  const comments = [
    ...shown.map(({ purpose, request }) => `  ${purpose}: ${request.method} ${request.url} ${request.body ?? ''}`),
    ...(modeFor(hypotheses).stateChanging ? ['These requests change data. Use a disposable app.'] : []),
    ...variablesOf([profile.roles, profile.headers]).map((name) => `A login needs the variable ${name}.`),
  ];
  return `#!/usr/bin/env bash
# Sends the control and the probe to the running app again, with fresh markers. It needs Node 20 or later.
${comments.map((line) => `# ${line.replace(/\p{Cc}/gu, ' ').trimEnd()}\n`).join('')}# Exit 0: the flaw reproduces. 1: the control passed and the probe failed. 2: it could not be checked.
# As a regression test, require exit 1. ASSAYER_TARGET_URL names another address for the app.
cd "$(dirname "$0")" || exit 2
# Chromium is driven with the Playwright of an installed Assayer, if there is one.
if assayer=$(command -v "\${ASSAYER:-assayer}"); then
  package=$(node -p 'path.join(fs.realpathSync(process.argv[1]), "../..")' "$assayer")
  export NODE_PATH="$package/node_modules:$package/.."
fi
# A replay's sandbox shares this folder with the app, and not its own /tmp.
[ -n "$ASSAYER_LISTENER_PORT" ] && export ASSAYER_SHARED_DIR="$PWD"
node ${PROVER_FILE}
case $? in
  0) exit 0 ;;
  ${EXIT_FIXED}) exit 1 ;;
  *) exit 2 ;;
esac
`;
}

async function sourceFilesOf(app: App, finding: Finding, secrets: Secrets): Promise<Map<string, Uint8Array>> {
  const { sources, manifests, read } = await scannedFilesOf(app, finding);
  const named = new Set([finding.path, ...finding.flow.map(({ path }) => path)]);
  const files = new Map<string, Uint8Array>();
  for (const file of [...sources, ...manifests].filter(({ path }) => named.has(path))) {
    const bytes = await read(file);
    if (!bytes) continue;
    const places = await readSecretPlaces(repoFolders(app, finding.repo).sources, file.sha256);
    const redacted = await redactSource(redactRegions(decodeText(bytes), places));
    files.set(file.path, Buffer.from(secrets.replaceKnown(redacted)));
  }
  return files;
}

async function signingKeysOf(app: App, finding: Finding): Promise<string> {
  const { sources, read } = await scannedFilesOf(app, finding);
  const keys: string[] = [];
  for (const file of sources) keys.push(...signingKeysIn(decodeText((await read(file)) ?? Buffer.alloc(0))));
  return [...new Set(keys)].join('\n');
}

/** The proof itself, with a program that runs it against the app. */
export const liveKind: BundleKind = {
  name: 'live',
  appliesTo: async (app, finding) => (await selectProofs(app.db, finding.id)).length > 0,
  async basis(app, finding) {
    const { target_base_url, env_config_json } = await getProject(app, finding.project_id);
    return [finding.run_id, target_base_url, env_config_json, await selectProofs(app.db, finding.id)];
  },
  async entries(app, finding) {
    const profile = profileOf(await getProject(app, finding.project_id));
    const { proofs, surface, hypotheses } = await storedProofsOf(app, finding, profile);
    const proof: BundledProof = {
      format: 1,
      finding_id: finding.id,
      profile: portableProfile(profile),
      surface,
      hypotheses,
    };
    const attempts = await Promise.all(
      proofs
        .flatMap(({ vulnerability }) => vulnerability.verification_attempt_ids)
        .map((id) => selectAttempt(app.db, id)),
    );
    const evidence = attempts.flatMap((each) =>
      each ? { check: each.check, reason: each.reason, exchanges: each.exchanges } : [],
    );
    const secrets = new Secrets();
    for (const [name, value] of Object.entries(variablesFor(profile))) secrets.remember(value, name);
    const sources = await sourceFilesOf(app, finding, secrets);
    const json = (value: unknown): Buffer => Buffer.from(`${JSON.stringify(value, null, 2)}\n`);
    return [
      { path: 'repro.sh', bytes: Buffer.from(script(proof, evidence[0]?.exchanges ?? [])), executable: true },
      { path: PROOF_FILE, bytes: json(proof) },
      { path: 'evidence.json', bytes: json(evidence) },
      { path: 'flow.txt', bytes: Buffer.from(describeFlow(finding, sources)) },
      { path: PROVER_FILE, bytes: await readFile(packageFile('dist/standalone', PROVER_FILE)) },
      ...[...sources].map(
        ([path, bytes], index): TarEntry => ({
          path: fitsUstar(`source/${path}`) ? `source/${path}` : `long-paths/${index}`,
          bytes,
        }),
      ),
    ];
  },
  async access(app, finding) {
    const profile = profileOf(await getProject(app, finding.project_id));
    await checkScope(scopeOf(profile, app.config, app.address.port));
    const { hypotheses } = await storedProofsOf(app, finding, profile);
    const listenerPort = await listenerOf(app).port();
    const origins = originsOf(profile).map((origin) => new URL(origin));
    return {
      ports: [
        ...origins.map(({ hostname, port, protocol }) => ({
          host: hostname.replace(/^\[|\]$/g, ''),
          port: Number(port || (protocol === 'https:' ? 443 : 80)),
        })),
        { host: '127.0.0.1', port: listenerPort },
      ],
      env: {
        ...variablesFor(profile),
        ASSAYER_TARGET_URL: profile.target_base_url,
        ASSAYER_ALLOWED_ORIGINS: app.config.pentest.allowed_origins.join(','),
        ASSAYER_LISTENER_PORT: String(listenerPort),
        ...(hypotheses.some(({ check }) => check === 'known_token_key') && {
          ASSAYER_SIGNING_KEY: await signingKeysOf(app, finding),
        }),
      },
    };
  },
};
