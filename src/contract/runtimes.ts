import { z } from 'zod';

export const AiRuntime = z.enum(['none', 'local-llm', 'anthropic', 'claude-code', 'codex']);
export type AiRuntime = z.infer<typeof AiRuntime>;

export const SandboxBackend = z.enum(['auto', 'process', 'bubblewrap', 'gvisor', 'podman', 'docker']);
export type SandboxBackend = z.infer<typeof SandboxBackend>;
