// Updates the advisory database for the daemon, whose event loop would otherwise be held for minutes.
import { updateAdvisories } from '../../advisories/update.ts';
import { messageOf } from '../../platform/errors.ts';
import type { UpdateMessage } from './refresh.ts';

const PROGRESS_INTERVAL_MS = 250;
const [path = '', mirror = ''] = process.argv.slice(2);
const send = (message: UpdateMessage): Promise<void> => new Promise((done) => process.send?.(message, () => done()));

let reportedAt = 0;
try {
  await updateAdvisories(path, mirror, (progress) => {
    if (Date.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
    reportedAt = Date.now();
    void send({ progress });
  });
} catch (error) {
  await send({ error: messageOf(error) });
  process.exitCode = 1;
}
process.disconnect?.();
