import { z } from 'zod';
import { userText } from './common.ts';
import { AiRuntime, SandboxBackend } from './runtimes.ts';

export const SetupStatus = z
  .object({
    complete: z.boolean(),
    config_path: z.string(),
    ai_runtime: AiRuntime,
    sandbox_backend: SandboxBackend,
    local_llm_url: z.string().nullable(),
    has_local_llm_token: z.boolean(),
    /** Where source code is sent under these settings; null when it is sent nowhere. */
    source_code_destination: z.string().nullable(),
  })
  .meta({ id: 'SetupStatus' });
export type SetupStatus = z.infer<typeof SetupStatus>;

/** A form sends an empty string for a field left blank, and a pasted key often ends in a newline. */
const OptionalText = userText(8192).trim().nullish();

export const DoctorRequest = z.object({
  ai_runtime: AiRuntime,
  local_llm_url: OptionalText,
  local_llm_token: OptionalText,
  sandbox_backend: SandboxBackend,
});
export type DoctorRequest = z.infer<typeof DoctorRequest>;

/** Each secret is the value itself, which goes to the keychain, or `env:NAME`. */
export const SetupRequest = DoctorRequest.extend({
  hosted_api_key: OptionalText,
  /** Another name for `hosted_api_key`. */
  anthropic_api_key: OptionalText,
  i_own_this: z.literal(true, 'must be true: Assayer is for code that you own'),
});
export type SetupRequest = z.infer<typeof SetupRequest>;

export const SetupReply = z.object({ ok: z.boolean(), config_path: z.string() });
export type SetupReply = z.infer<typeof SetupReply>;

export const DoctorCheck = z
  .object({ name: z.string(), passed: z.boolean(), message: z.string() })
  .meta({ id: 'DoctorCheck' });
export type DoctorCheck = z.infer<typeof DoctorCheck>;

export const DoctorReport = z.object({ checks: z.array(DoctorCheck) });
export type DoctorReport = z.infer<typeof DoctorReport>;
