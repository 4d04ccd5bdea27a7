// What setup, doctor and `serve` all say about the AI settings.
import type { Config } from '../../config/schema.ts';
import { messageOf } from '../../platform/errors.ts';

/** Null when source code is sent nowhere. */
export function sourceCodeDestination({ runtime, local_llm_url }: Config['ai']): string | null {
  return {
    none: null,
    'local-llm': local_llm_url ? new URL(local_llm_url).origin : 'a local model server',
    anthropic: 'Anthropic',
    'claude-code': 'Anthropic, or the provider that Claude Code is set up to use',
    codex: 'OpenAI, or the provider that Codex is set up to use',
  }[runtime];
}

export function localLlmUrlProblem(url: string): string | null {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
    return 'local_llm_url: the local-llm runtime needs its API base, such as http://127.0.0.1:8080/v1.';
  }
  const { username, password } = new URL(url);
  return username || password ? 'local_llm_url: must not hold a password. Give it as local_llm_token.' : null;
}

export function keychainFailure(error: unknown): string {
  return (
    `The OS keychain cannot be used (${messageOf(error)}). ` +
    "Unlock it, or put the secret in the daemon's environment and give it as env:NAME."
  );
}
