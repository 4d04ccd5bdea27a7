// Masks and cuts source files for the daemon, which kills this process once it has the reply.
import { type ExcerptJob, excerptsOf } from './excerpts.ts';

process.on('message', async (job: ExcerptJob) => process.send?.(await excerptsOf(job)));
