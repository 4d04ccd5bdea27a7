import type { Semaphore } from '../../platform/semaphore.ts';
import type { ScanWatcher } from './order.ts';

/** A checkout that takes longer is waiting for its remote, and needs no core. */
const SLOW_CHECKOUT_MS = 3000;

/** Runs a repo's scan in one of the slots. A slow checkout gives its slot up, and gets one again for the analysis. */
export async function inScanSlot<Result>(
  slots: Semaphore,
  watcher: ScanWatcher,
  onSlowCheckout: () => void,
  scan: (watcher: ScanWatcher) => Promise<Result>,
): Promise<Result> {
  let release: (() => void) | null = await slots.acquire(watcher.signal);
  const timer = setTimeout(() => {
    release?.();
    release = null;
    onSlowCheckout();
  }, SLOW_CHECKOUT_MS);
  try {
    return await scan({
      ...watcher,
      async onCheckout(checkout) {
        clearTimeout(timer);
        await watcher.onCheckout(checkout);
        release ??= await slots.acquire(watcher.signal);
      },
    });
  } finally {
    clearTimeout(timer);
    release?.();
  }
}
