// The oracle of checks with a marker: a probe shows the effect, its control does not, and a fresh probe agrees.
import type { Reply } from '../../target/transport.ts';
import { confirmed, inconclusive, NOT_REPEATED, type Outcome } from '../attempts/check.ts';
import type { Injector } from '../probes/injector.ts';
import { newFactors } from '../probes/marker.ts';

export interface Experiment {
  /** What was seen, should it hold. */
  proof: string;
  /** Sends a request with a fresh marker and says whether the effect showed. A control leaves the syntax out. */
  run(purpose: 'probe' | 'control'): Promise<boolean>;
}

/** The verdict of the first experiment whose probe shows the effect; undefined when none does. */
export async function firstEffect(experiments: Experiment[]): Promise<Outcome | undefined> {
  for (const { run, proof } of experiments) {
    if (!(await run('probe'))) continue;
    if (await run('control')) return inconclusive('The control request showed the effect too.');
    return (await run('probe'))
      ? confirmed(`${proof} A control did not show it, and a repeat with a fresh marker did.`)
      : NOT_REPEATED;
  }
  return undefined;
}

export type Expression = (original: string, a: number, b: number) => string;

/** The target must return `a * b`, which is never sent: in its reply, or on the page that `read` fetches. */
export function computing(
  injector: Injector,
  what: string,
  expression: Expression,
  read?: (written: Reply, focus: string) => Promise<Reply>,
): Experiment {
  return {
    proof: `The reply held the product of two random numbers, computed by ${what}.`,
    async run(purpose) {
      const [a, b] = newFactors();
      const payload = (original: string): string =>
        purpose === 'probe' ? expression(original, a, b) : `${original} ${a} ${b}`;
      const sent = await injector.send(purpose, payload, { focus: String(a * b) });
      const reply = (await read?.(sent, String(a * b))) ?? sent;
      // Some engines group a number's digits.
      return `${reply.headers.location} ${reply.text}`.replace(/(?<=\d),(?=\d{3})/g, '').includes(String(a * b));
    },
  };
}
