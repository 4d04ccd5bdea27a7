import { runChild } from '../../platform/child.ts';
import type { Backend } from '../backend.ts';

/** A plain child process with a clean environment. It can reach all that the daemon can. */
export const plainProcess: Backend = {
  name: 'process',
  isolates: false,
  remedy: 'Install bash.',
  prepare: async ({ command, env }) => ({ command, env }),
  beforeKill: killDescendants,
};

/** Reaches those that left the process group, as `setsid` and `timeout` do, while their parents still live. */
async function killDescendants(root: number): Promise<void> {
  const { stdout } = await runChild('ps', ['-A', '-o', 'pid=', '-o', 'ppid='], { timeoutMs: 10_000 });
  const rows = [...stdout.matchAll(/(\d+) +(\d+)/g)].map(([, pid, parent]) => ({
    pid: Number(pid),
    parent: Number(parent),
  }));
  const tree = new Set([root]);
  for (const member of tree) {
    for (const { pid, parent } of rows) if (parent === member) tree.add(pid);
  }
  for (const pid of tree) {
    try {
      process.kill(pid, 'SIGKILL');
    } catch {
      // It has already ended.
    }
  }
}
