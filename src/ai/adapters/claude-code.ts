import { inheritEnv } from '../../platform/child.ts';
import type { Adapter } from '../adapter.ts';
import type { AdapterSettings } from '../settings.ts';
import { loginEnv, runAgent } from './agent-process.ts';
import { claudeCodeReader } from './claude-code-output.ts';

/** One answer as JSON Lines, with no one's hooks, settings, MCP servers or skills, and nothing saved. */
export const CLAUDE_CODE_ARGS = [
  ...['-p', '--output-format', 'stream-json', '--verbose'],
  ...['--setting-sources', '', '--strict-mcp-config', '--disable-slash-commands', '--no-session-persistence'],
];

export function claudeCodeAdapter({ model, anthropic_base_url }: AdapterSettings): Adapter {
  return {
    runtime: 'claude-code',
    overheadTokens: 4000,
    maxOutputTokens: 8192,
    reportsCost: true,
    mayOverrun: true,
    model: async () => model ?? null,
    complete({ system, prompt, maxOutputTokens, maxUsdMicros }, listener, signal) {
      const args = [
        ...CLAUDE_CODE_ARGS,
        ...['--tools', '', '--system-prompt', system],
        ...(maxUsdMicros > 0 ? ['--max-budget-usd', (maxUsdMicros / 1e6).toFixed(6)] : []),
        ...(model ? ['--model', model] : []),
      ];
      const env = {
        ...inheritEnv('HOME', 'USER', 'CLAUDE_CONFIG_DIR'),
        ...loginEnv('ANTHROPIC_API_KEY', 'CLAUDE_CODE_OAUTH_TOKEN'),
        ANTHROPIC_BASE_URL: anthropic_base_url,
        CLAUDE_CODE_MAX_OUTPUT_TOKENS: String(maxOutputTokens),
        // Otherwise `@/some/path` in scanned code would put that file into the prompt, tools or not.
        CLAUDE_CODE_DISABLE_ATTACHMENTS: '1',
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      };
      return runAgent({ command: 'claude', args, env, input: prompt, reader: claudeCodeReader }, listener, signal);
    },
  };
}
