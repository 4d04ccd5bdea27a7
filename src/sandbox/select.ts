import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf } from '../platform/errors.ts';
import type { Backend, BackendName, SandboxSettings } from './backend.ts';
import { bubblewrap } from './backends/bubblewrap.ts';
import { docker, podman } from './backends/container.ts';
import { gvisor } from './backends/gvisor.ts';
import { plainProcess } from './backends/process.ts';
import { runInSandbox, type Sandbox } from './run.ts';

/** Strongest first: a kernel of its own, then namespaces with a system call filter, then namespaces alone. */
const BACKENDS: Record<BackendName, Backend> = { gvisor, podman, docker, bubblewrap, process: plainProcess };

const PROBE_TIMEOUT_MS = 60_000;

export const NO_ISOLATION =
  'The process backend gives no isolation: a script can read, write and reach all that Assayer can. ' +
  'On Linux, install bubblewrap, runsc or podman to confine it.';

/**
 * The named backend, or for `auto` the strongest that works. A named backend never falls back to a weaker one:
 * the error says why it failed and how to mend it. Doctor and every run go through here.
 */
export async function selectSandbox({ backend: wanted, image }: SandboxSettings): Promise<Sandbox> {
  let failure = '';
  for (const backend of wanted === 'auto' ? Object.values(BACKENDS) : [BACKENDS[wanted]]) {
    try {
      await probe({ backend, image });
      return { backend, image };
    } catch (error) {
      failure = `The ${backend.name} sandbox does not work (${messageOf(error)}). ${backend.remedy}`;
    }
  }
  throw new Error(failure);
}

/** Starts bash and Node for real: an installed runtime may still be refused by the kernel or lack its image. */
async function probe(sandbox: Sandbox): Promise<void> {
  const workDir = await mkdtemp(join(tmpdir(), 'assayer-probe-'));
  try {
    let lastLine = '';
    const { exitCode, timedOut } = await runInSandbox(sandbox, {
      command: ['node', '--version'],
      workDir,
      timeoutMs: PROBE_TIMEOUT_MS,
      onLine: (_stream, line) => {
        lastLine = line;
      },
    });
    if (timedOut) throw new Error(`it did not start within ${PROBE_TIMEOUT_MS / 1000} s`);
    if (exitCode !== 0) throw new Error(lastLine || `Node ended with code ${exitCode}`);
  } finally {
    await rm(workDir, { recursive: true, force: true });
  }
}
