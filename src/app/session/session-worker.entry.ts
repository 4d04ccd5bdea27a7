// The thread of a session. It is sent buffers, one set at a time, and answers each with a scan.
import { parentPort, workerData } from 'node:worker_threads';
import { interruptWhen } from '../../engine/scan/resident.ts';
import { keepRuntimeDefaults } from '../../engine/scan/tune-runtime.ts';
import { messageOf } from '../../platform/errors.ts';
import type { Buffers, SessionData, SessionReply } from './messages.ts';
import { residentScans } from './resident-scans.ts';

const { options, unwanted } = workerData as SessionData;
const reply = (message: SessionReply): void => parentPort?.postMessage(message);

keepRuntimeDefaults();
interruptWhen(() => Atomics.load(unwanted, 0) === 1);
const scan = residentScans({ ...options, onProgress: (progress) => reply({ kind: 'progress', progress }) });

parentPort?.on('message', (buffers: Buffers) => {
  scan(buffers).then(
    (done) => reply({ kind: 'done', scan: done }),
    (error: unknown) => reply({ kind: 'failed', message: messageOf(error) }),
  );
});
