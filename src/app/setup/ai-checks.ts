import { access, constants } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { z } from 'zod';
import { DEFAULT_ANTHROPIC_MODEL } from '../../ai/adapters/anthropic.ts';
import { listPriceOf } from '../../ai/prices.ts';
import type { Config } from '../../config/schema.ts';
import type { DoctorCheck } from '../../contract/setup.ts';
import { messageOf } from '../../platform/errors.ts';
import { readFromKeychain, resolveStoredSecret } from '../../platform/keychain.ts';
import { keychainFailure, localLlmUrlProblem } from './ai-settings.ts';
import { check } from './check.ts';

const LOCAL_LLM_TIMEOUT_MS = 10_000;
const MAX_MODEL_LIST_BYTES = 4 * 1024 * 1024;
const ModelList = z.object({ data: z.array(z.object({ id: z.string() })).nullable() });

const CHECKS = {
  'local-llm': checkLocalLlm,
  anthropic: (ai: Config['ai']) => checkHostedKey(ai.api_key_ref),
  'claude-code': () => checkProgram('claude'),
  codex: () => checkProgram('codex'),
};

/** No check sends source code, calls a hosted model or starts an agent. */
export function checkAi(ai: Config['ai']): Promise<DoctorCheck> {
  return check(`ai-${ai.runtime}`, async () => {
    if (ai.runtime === 'none') return 'No AI runtime is used, and source code is sent nowhere.';
    return `${await CHECKS[ai.runtime](ai)} ${describeCaps(ai)}`;
  });
}

function describeCaps({ runtime, model, price, budget_usd, budget_tokens }: Config['ai']): string {
  const tokens = `${budget_tokens.toLocaleString('en-US')} tokens`;
  if (!price && runtime === 'anthropic' && !listPriceOf(model ?? DEFAULT_ANTHROPIC_MODEL))
    return `A run may use $${budget_usd} and ${tokens}. The price is unknown, so the dearest model's counts until [ai] price is set.`;
  return price || runtime === 'anthropic' || runtime === 'claude-code'
    ? `A run may use $${budget_usd} and ${tokens}.`
    : `A run may use ${tokens}. The price is unknown, so the cap in dollars applies only once [ai] price is set.`;
}

async function checkLocalLlm({
  local_llm_url: base = '',
  local_llm_token_ref: reference,
  model,
}: Config['ai']): Promise<string> {
  const problem = localLlmUrlProblem(base);
  if (problem) throw new Error(problem);
  const url = `${base.replace(/\/+$/, '')}/models`;
  const headers = reference ? { authorization: `Bearer ${await requireSecret(reference, 'token')}` } : {};

  const { Agent, request } = (await import('undici')).default;
  const dispatcher = new Agent({ maxResponseSize: MAX_MODEL_LIST_BYTES });
  try {
    const signal = AbortSignal.timeout(LOCAL_LLM_TIMEOUT_MS);
    const { statusCode, body } = await request(url, { dispatcher, headers, signal }).catch((error: unknown) => {
      throw new Error(`${url} did not answer (${messageOf(error)}). Start the server, or correct local_llm_url.`);
    });
    const list = ModelList.safeParse(await body.json().catch(() => null));
    if (statusCode === 401 || statusCode === 403) {
      throw new Error(`${url} answered ${statusCode}. Give the token that it expects as local_llm_token.`);
    }
    if (statusCode !== 200 || !list.success) {
      throw new Error(`${url} answered ${statusCode} with no model list. Give the API base, which often ends in /v1.`);
    }
    const ids = list.data.data?.map(({ id }) => id) ?? [];
    if (ids.length === 0) throw new Error(`${url} lists no model. Load one in the server.`);
    // Some servers take any name, so one that is not listed is no failure.
    const unlisted = model === undefined || ids.includes(model) ? '' : ', which is not among them';
    return `${url} lists ${ids.length} model(s). Calls go to ${model ?? 'the first'}${unlisted}.`;
  } finally {
    await dispatcher.destroy();
  }
}

async function checkHostedKey(reference: string | undefined): Promise<string> {
  if (reference !== undefined) {
    await requireSecret(reference, 'API key');
    return 'The API key can be read. It was not tried against the API.';
  }
  await readFromKeychain('doctor').catch((error: unknown) => {
    throw new Error(keychainFailure(error));
  });
  return 'No API key is stored yet. The keychain is ready for the one given to setup.';
}

async function requireSecret(reference: string, noun: string): Promise<string> {
  const secret = await resolveStoredSecret(reference).catch((error: unknown) => {
    throw new Error(keychainFailure(error));
  });
  if (secret === undefined) throw new Error(`The ${noun} ${reference} has no value. Set it, or run setup again.`);
  return secret;
}

async function checkProgram(name: string): Promise<string> {
  const places = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name));
  const path = await Promise.any(places.map((place) => access(place, constants.X_OK).then(() => place))).catch(() => {
    throw new Error(`"${name}" is not on the daemon's PATH. Install it and log in, or choose another runtime.`);
  });
  return `Found ${path}. Its login was not checked.`;
}
