import { inheritEnv } from '../../platform/child.ts';
import type { Adapter } from '../adapter.ts';
import type { AdapterSettings } from '../settings.ts';
import { loginEnv, runAgent } from './agent-process.ts';
import { codexReader } from './codex-output.ts';

function overrides(...settings: string[]): string[] {
  return settings.flatMap((setting) => ['-c', setting]);
}

/** One answer as JSON Lines, with no one's config, rules or AGENTS.md, no web search, and nothing saved. */
export const CODEX_ARGS = [
  ...['exec', '--json', '--skip-git-repo-check', '--ephemeral', '--ignore-user-config', '--ignore-rules'],
  ...overrides('project_doc_max_bytes=0', 'web_search="disabled"', 'features.apps=false', 'features.plugins=false'),
];

const NO_TOOLS = overrides(
  ...['shell_tool', 'unified_exec', 'view_image', 'multi_agent'].map((feature) => `features.${feature}=false`),
);

export function codexAdapter({ model, openai_base_url }: AdapterSettings): Adapter {
  return {
    runtime: 'codex',
    // It always sends its own instructions.
    overheadTokens: 20_000,
    maxOutputTokens: 16_000,
    mayOverrun: true,
    model: async () => model ?? null,
    complete({ system, prompt }, listener, signal) {
      const args = [
        ...CODEX_ARGS,
        ...['--sandbox', 'read-only', ...NO_TOOLS],
        ...(openai_base_url ? overrides(`openai_base_url=${JSON.stringify(openai_base_url)}`) : []),
        ...(model ? ['--model', model] : []),
        '-',
      ];
      const env = { ...inheritEnv('HOME', 'CODEX_HOME'), ...loginEnv('CODEX_API_KEY') };
      const input = `${system}\n\n${prompt}`;
      return runAgent({ command: 'codex', args, env, input, reader: codexReader }, listener, signal);
    },
  };
}
