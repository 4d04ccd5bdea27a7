// The oracle of last resort, for exploit mode: an injected pause that shows in the reply's time and nowhere else.
import { randomInt } from 'node:crypto';
import { confirmed, NOT_REPEATED, type Outcome } from '../attempts/check.ts';
import type { Injector } from '../probes/injector.ts';

export const PAUSE_SECONDS = 0.5;
/** Every probe must be slower than every control by this much. */
const MARGIN_MS = 200;
/** Without any margin, times drawn at random would pass once in 12,000 tries. */
const PAIRS = 8;

export interface Delay {
  name: string;
  /** The control is the same text with a pause of zero, so that a filter which is slow on some word does not pass. */
  value(original: string, seconds: number): string;
}

/** Undefined when no spelling paused the app, or exploit mode is off. */
export async function proveByDelay(injector: Injector, delays: Delay[]): Promise<Outcome | undefined> {
  if (!injector.trial.target.gate.policy.mode.exploit) return undefined;
  let unrepeated: Outcome | undefined;
  for (const { name, value } of delays) {
    const times = { probe: [] as number[], control: [] as number[] };
    const time = async (purpose: 'probe' | 'control'): Promise<unknown> => {
      const seconds = purpose === 'probe' ? PAUSE_SECONDS : 0;
      const reply = await injector.send(purpose, (original) => value(original, seconds), { exploit: true });
      return times[purpose].push(reply.elapsedMs);
    };
    const gap = (): number => Math.min(...times.probe) - Math.max(0, ...times.control);
    await time('probe');
    if (gap() < MARGIN_MS) continue;
    await time('control');
    while (gap() >= MARGIN_MS && times.control.length < PAIRS) {
      for (const purpose of randomInt(2) ? (['probe', 'control'] as const) : (['control', 'probe'] as const))
        await time(purpose);
    }
    if (gap() >= MARGIN_MS) {
      const proof = `An injected pause (${name}) made each of ${PAIRS} replies at least ${gap()} ms slower than any with a pause of zero.`;
      return { ...confirmed(proof), needsExploit: true };
    }
    if (times.control.length > 1) unrepeated = NOT_REPEATED;
  }
  return unrepeated;
}
