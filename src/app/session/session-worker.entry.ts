// The thread of a session. It is sent buffers, one set at a time, and answers each with a scan.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { parentPort, workerData } from 'node:worker_threads';
import { interruptWhen } from '../../engine/scan/resident.ts';
import { messageOf } from '../../platform/errors.ts';
import type { Buffers, SessionData, SessionReply } from './messages.ts';
import { residentScans } from './resident-scans.ts';

const { options, unwanted } = workerData as SessionData;
const reply = (message: SessionReply): void => parentPort?.postMessage(message);

interruptWhen(() => Atomics.load(unwanted, 0) === 1);
const scan = residentScans({ ...options, onProgress: (progress) => reply({ kind: 'progress', progress }) });

// An analysis leaves hundreds of megabytes of garbage, and the next would pile its own on top.
setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc') as () => void;

parentPort?.on('message', (buffers: Buffers) => {
  scan(buffers)
    .then(
      (done) => reply({ kind: 'done', scan: done }),
      (error: unknown) => reply({ kind: 'failed', message: messageOf(error) }),
    )
    .finally(() => setImmediate(() => collectGarbage()));
});
