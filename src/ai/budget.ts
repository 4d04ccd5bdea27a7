// A run's two caps. A call first holds back the most that it could use, so calls in flight together cannot pass a cap.
import { CallFailure } from './adapter.ts';

export interface Amount {
  tokens: number;
  usdMicros: number;
}

export interface Hold {
  /** What was held back at the start. */
  readonly amount: Amount;
  /** Raises the hold to what the call has really used. Gives the failure if a cap has no room for that. */
  cover(used: Amount): CallFailure | null;
  /** Charges what was used and frees the rest. Call it once. */
  settle(used: Amount): void;
}

const NOTHING: Amount = { tokens: 0, usdMicros: 0 };

function sum(amounts: Amount[]): Amount {
  return {
    tokens: amounts.reduce((total, { tokens }) => total + tokens, 0),
    usdMicros: amounts.reduce((total, { usdMicros }) => total + usdMicros, 0),
  };
}

function greater(a: Amount, b: Amount): Amount {
  return { tokens: Math.max(a.tokens, b.tokens), usdMicros: Math.max(a.usdMicros, b.usdMicros) };
}

function beyond(a: Amount, b: Amount): Amount {
  return greater(NOTHING, { tokens: a.tokens - b.tokens, usdMicros: a.usdMicros - b.usdMicros });
}

export class Budget {
  readonly #cap: Amount;
  #spent = NOTHING;
  /** The most by which a call has passed its expected size: an agent program adds to a prompt what we cannot see. */
  #overrun = NOTHING;
  /** The most that a call which may overrun has used; null until one has reached a model. */
  #worst: Amount | null = null;
  readonly #holds = new Set<Amount>();
  /** The holds of the calls that may overrun. */
  readonly #unsure = new Set<Amount>();
  readonly #waiting = new Set<() => void>();

  constructor(cap: Amount) {
    this.#cap = cap;
  }

  get spent(): Amount {
    return this.#spent;
  }

  /**
   * Waits while other calls hold the room that this one needs, as they seldom use all of it.
   * An `openEnded` call holds all that is free. One that `mayOverrun` holds as much as the worst so far, and goes
   * alone until there is one to judge by.
   */
  async reserve(most: Amount, signal: AbortSignal, { openEnded = false, mayOverrun = false } = {}): Promise<Hold> {
    for (;;) {
      signal.throwIfAborted();
      const needed = greater(sum([most, this.#overrun]), (mayOverrun && this.#worst) || NOTHING);
      const hopeless = this.#excess([needed]);
      if (hopeless) throw hopeless;
      const awaitsFirst = mayOverrun && this.#worst === null && this.#unsure.size > 0;
      if (!awaitsFirst && !this.#excess([needed, ...this.#holds])) {
        const free = beyond(this.#cap, sum([this.#spent, ...this.#holds]));
        return openEnded ? this.#hold(free, free, false) : this.#hold(needed, most, mayOverrun);
      }
      await this.#nextSettlement(signal);
    }
  }

  #hold(amount: Amount, expected: Amount, mayOverrun: boolean): Hold {
    const held = { ...amount };
    this.#holds.add(held);
    if (mayOverrun) this.#unsure.add(held);
    return {
      amount,
      cover: (used) => {
        if (used.tokens <= held.tokens && used.usdMicros <= held.usdMicros) return null;
        Object.assign(held, greater(held, used));
        return this.#excess([...this.#holds]);
      },
      settle: (used) => {
        this.#holds.delete(held);
        this.#spent = sum([this.#spent, used]);
        this.#overrun = greater(this.#overrun, beyond(used, expected));
        if (this.#unsure.delete(held) && used.tokens + used.usdMicros > 0) this.#learn(used);
        for (const wake of [...this.#waiting]) wake();
      },
    };
  }

  /** The calls in flight may be as dear as this one was. */
  #learn(used: Amount): void {
    this.#worst = greater(this.#worst ?? NOTHING, used);
    for (const held of this.#unsure) Object.assign(held, greater(held, used));
  }

  #excess(amounts: Amount[]): CallFailure | null {
    const { tokens, usdMicros } = sum([this.#spent, ...amounts]);
    const cap =
      tokens > this.#cap.tokens
        ? `${this.#cap.tokens.toLocaleString('en-US')} tokens ([ai] budget_tokens)`
        : usdMicros > this.#cap.usdMicros && `$${this.#cap.usdMicros / 1e6} ([ai] budget_usd)`;
    return cap ? new CallFailure('budget', `The run's cap of ${cap} has no room for this call.`) : null;
  }

  #nextSettlement(signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        this.#waiting.delete(wake);
        signal.removeEventListener('abort', wake);
        resolve();
      };
      this.#waiting.add(wake);
      signal.addEventListener('abort', wake);
    });
  }
}
