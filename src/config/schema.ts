// The config file. To add a setting, add it here with a default and describe it in docs/configuration.md.
import { Cron } from 'croner';
import { z } from 'zod';
import { AiRuntime, SandboxBackend } from '../contract/runtimes.ts';

const server = z.strictObject({
  host: z.string().min(1).default('127.0.0.1'),
  port: z.number().int().min(0).max(65_535).default(8765),
  allowed_hosts: z
    .array(z.string().regex(/^(\[[\da-f:.]+\]|[\w.-]+)(:\d+)?$/i, 'must be a host name, with no scheme or path'))
    .default([]),
  log_level: z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('info'),
});

const store = z.strictObject({
  path: z.string().min(1).optional(),
  url: z.string().min(1).optional(),
});

const seconds = z.number().positive().max(86_400);

const run = z.strictObject({
  queue_capacity: z.number().int().min(0).default(64),
  local_workers: z.number().int().min(0).max(256).default(2),
  concurrent_runs: z.number().int().min(1).max(256).optional(),
  worker_timeout_seconds: seconds.min(1).default(30),
  jobs: z.number().int().min(1).max(256).optional(),
  scan_timeout_seconds: seconds.default(1800),
  git_timeout_seconds: seconds.default(900),
  shutdown_grace_seconds: z.number().min(0).max(86_400).default(10),
  model_dirs: z.array(z.string().min(1)).default([]),
  research_mode_enabled: z.boolean().default(false),
});

/** Faults in the pattern or the zone show only when the next time is worked out. */
function firesAgain(cron: string, timezone?: string): boolean {
  try {
    return new Cron(cron, { timezone }).nextRun() !== null;
  } catch {
    return false;
  }
}

// The parser also takes a date, and the config would turn invalid once that had passed.
const cronPattern = z
  .string()
  .refine(
    (cron) => !cron.includes(':') && firesAgain(cron),
    'must be a cron pattern that comes round, such as "0 3 * * *"',
  );

const schedule = z.strictObject({
  cron: cronPattern,
  project: z.string().optional(),
  timezone: z
    .string()
    .refine((timezone) => firesAgain('@daily', timezone), 'must be a time zone, such as "Europe/Paris"')
    .optional(),
});

const triggers = z.strictObject({
  webhook_secret_ref: z.string().min(1).optional(),
  webhook_branch: z.string().min(1).optional(),
  accept_gitlab_token: z.boolean().default(false),
  schedules: z.array(schedule).default([]),
  outgoing: z
    .strictObject({
      url: z.string().regex(/^(https?:\/\/|env:)\S+$/i, 'must be an http or https URL, or env:NAME'),
      secret_ref: z.string().min(1),
    })
    .optional(),
});

const pentest = z.strictObject({
  chromium_path: z.string().min(1).optional(),
  allowed_origins: z.array(z.url({ protocol: /^https?$/ })).default([]),
});

const SCAN_TASKS = ['exploration', 'verifier', 'spec_derivation'] as const;
const dollars = z.number().min(0).max(1_000_000);

const ai = z.strictObject({
  runtime: AiRuntime.default('none'),
  local_llm_url: z.url({ protocol: /^https?$/ }).optional(),
  local_llm_token_ref: z.string().min(1).optional(),
  api_key_ref: z.string().min(1).optional(),
  anthropic_base_url: z.url({ protocol: /^https?$/ }).optional(),
  openai_base_url: z.url({ protocol: /^https?$/ }).optional(),
  model: z.string().min(1).optional(),
  price: z
    .strictObject({ input: dollars, output: dollars, cache_read: dollars.optional(), cache_write: dollars.optional() })
    .optional(),
  budget_usd: dollars.default(5),
  budget_tokens: z.number().int().min(0).default(1_000_000),
  max_output_tokens: z.number().int().min(1).max(128_000).optional(),
  concurrency: z.number().int().min(1).max(64).default(2),
  call_timeout_seconds: seconds.default(600),
  pentest_tasks: z.boolean().default(true),
  scan_tasks: z.array(z.enum(SCAN_TASKS)).default([...SCAN_TASKS]),
});

const sandbox = z.strictObject({
  backend: SandboxBackend.default('auto'),
  image: z.string().min(1).optional(),
});

export const Mirror = z
  .string()
  .refine(
    (url) => /^https?:\/\/[^\s@?#]+$/i.test(url) && URL.canParse(url),
    'must be an http or https URL, without a password or a query',
  );

const advisories = z.strictObject({
  mirror: Mirror.default('https://osv-vulnerabilities.storage.googleapis.com'),
  refresh: cronPattern.optional(),
});

const days = z.number().positive().optional();

/** No key has a default: nothing expires unless the operator asks for it. */
const retention = z.strictObject({
  runs_days: days,
  runs_per_project: z.number().int().min(1).optional(),
  logs_days: days,
  artifacts_days: days,
  bundles_days: days,
  sources_days: days,
});

export const Config = z.strictObject({
  server: server.prefault({}),
  store: store.prefault({}),
  run: run.prefault({}),
  triggers: triggers.prefault({}),
  pentest: pentest.prefault({}),
  ai: ai.prefault({}),
  sandbox: sandbox.prefault({}),
  advisories: advisories.prefault({}),
  retention: retention.prefault({}),
});
export type Config = z.infer<typeof Config>;
