// Assembles one bundle for the daemon, which kills this process once it has the reply.
import { messageOf } from '../../platform/errors.ts';
import type { TarEntry } from '../../repro/ustar.ts';
import { type AssemblyJob, assembleStaticBundle } from './assemble.ts';

export type AssemblyReply = { entries: TarEntry[] } | { failure: string };

process.on('message', async (job: AssemblyJob) => {
  const reply: AssemblyReply = await assembleStaticBundle(job).then(
    (entries) => ({ entries }),
    (error: unknown) => ({ failure: messageOf(error) }),
  );
  process.send?.(reply);
});
