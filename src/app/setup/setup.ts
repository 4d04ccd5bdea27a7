import { existsSync } from 'node:fs';
import { editConfigFile } from '../../config/edit.ts';
import { loadConfig } from '../../config/load.ts';
import type { Config } from '../../config/schema.ts';
import { ServiceError } from '../../contract/errors.ts';
import type { DoctorReport, DoctorRequest, SetupReply, SetupRequest, SetupStatus } from '../../contract/setup.ts';
import { messageOf } from '../../platform/errors.ts';
import { sha256 } from '../../platform/hash.ts';
import { storeInKeychain } from '../../platform/keychain.ts';
import { envNameOf } from '../../platform/secret-ref.ts';
import { Semaphore } from '../../platform/semaphore.ts';
import type { App } from '../app.ts';
import { reloadConfig } from '../open-app.ts';
import { listProjects } from '../projects.ts';
import { keychainFailure, localLlmUrlProblem, sourceCodeDestination } from './ai-settings.ts';
import { runDoctor } from './doctor.ts';

const oneAtATime = new Semaphore(1);

export function isSetupComplete(app: App): boolean {
  return existsSync(app.paths.configFile);
}

export function setupStatus(app: App): SetupStatus {
  const { ai, sandbox } = app.config;
  return {
    complete: isSetupComplete(app),
    config_path: app.paths.configFile,
    ai_runtime: ai.runtime,
    sandbox_backend: sandbox.backend,
    local_llm_url: ai.local_llm_url ?? null,
    has_local_llm_token: ai.local_llm_token_ref !== undefined,
    source_code_destination: sourceCodeDestination(ai),
  };
}

/** Whether this request could send one of the daemon's variables to a server of the caller's choosing. */
export function namesVariable(request: object): boolean {
  return Object.values(request).some((value) => typeof value === 'string' && envNameOf(value) !== null);
}

/** Whether there is nothing to protect yet. With a project, setup could send its code away or run it unconfined. */
export async function isNewInstall(app: App): Promise<boolean> {
  return !isSetupComplete(app) && (await listProjects(app, { limit: 1 })).items.length === 0;
}

/** Checks the settings of a request, before they are committed. */
export async function checkSetup(app: App, request: DoctorRequest): Promise<DoctorReport> {
  const { ai, sandbox } = app.config;
  const url = request.local_llm_url || undefined;
  const token = request.local_llm_token || keptToken(ai, request);
  const checks = await runDoctor(app.paths, {
    ...app.config,
    ai: { ...ai, runtime: request.ai_runtime, local_llm_url: url, local_llm_token_ref: token },
    sandbox: { ...sandbox, backend: request.sandbox_backend },
  });
  return { checks };
}

export async function commitSetup(app: App, request: SetupRequest): Promise<SetupReply> {
  const { configFile } = app.paths;
  const key = request.hosted_api_key || request.anthropic_api_key;
  const problem = problemOf(request, key);
  if (problem) throw new ServiceError('bad_request', problem);

  await oneAtATime.run(async () => {
    // Read first, so that a faulty file stops setup before a secret is replaced.
    const current = await loadConfig(configFile).catch(failedToWrite);
    const ai: Record<string, string | undefined> = { runtime: request.ai_runtime };
    if (request.ai_runtime === 'anthropic' && key) ai.api_key_ref = await referenceTo(app, 'hosted-api-key', key);
    if (request.ai_runtime === 'local-llm') {
      const token = request.local_llm_token;
      ai.local_llm_url = request.local_llm_url ?? undefined;
      ai.local_llm_token_ref = token
        ? await referenceTo(app, 'local-llm-token', token)
        : keptToken(current.ai, request);
      if (current.ai.local_llm_token_ref && !ai.local_llm_token_ref && token !== null) {
        const message =
          'local_llm_token: the stored token is for another server. Give the token for this one, or null to forget it.';
        throw new ServiceError('bad_request', message);
      }
    }
    await editConfigFile(configFile, { ai, sandbox: { backend: request.sandbox_backend } }).catch(failedToWrite);
    await reloadConfig(app);
  });
  return { ok: true, config_path: configFile };
}

function problemOf(request: SetupRequest, key: string | null | undefined): string | null {
  if (request.ai_runtime === 'anthropic' && !key) return 'hosted_api_key: the anthropic runtime needs an API key.';
  if ([key, request.local_llm_token].some((secret) => secret && /^env:(?![A-Za-z_]\w*$)/.test(secret))) {
    return 'A reference is env:NAME, naming an environment variable of the daemon.';
  }
  return request.ai_runtime === 'local-llm' ? localLlmUrlProblem(request.local_llm_url ?? '') : null;
}

/** A request that leaves the token out keeps the stored one, but only for the server that it was given for. */
function keptToken(ai: Config['ai'], request: DoctorRequest): string | undefined {
  const [wanted, stored] = [request, ai].map(({ local_llm_url }) => URL.parse(local_llm_url ?? '')?.origin);
  return wanted === stored && request.local_llm_token !== null ? ai.local_llm_token_ref : undefined;
}

async function referenceTo(app: App, name: string, secret: string): Promise<string> {
  if (envNameOf(secret) !== null) return secret;
  // Two installs of one user share a keychain.
  const account = `${name}-${sha256(app.paths.configFile).slice(0, 12)}`;
  return storeInKeychain(account, secret).catch((error: unknown) => {
    throw new ServiceError('internal', keychainFailure(error));
  });
}

function failedToWrite(error: unknown): never {
  throw new ServiceError('internal', `The config file was not written. ${messageOf(error)}`);
}
