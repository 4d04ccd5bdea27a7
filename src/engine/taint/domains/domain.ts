// The algebra that every kind of text shares.
//
// A domain names a few facts that text may have, such as "cannot close single quotes". Input starts with none. A step
// such as escaping or joining is a transfer: for each fact, which facts must have held before for it to hold after.
// Being a function, a transfer also describes a parameter, whose facts only a caller knows.
//
// Invariants: transfers are interned, so they compare by identity; `compose` is associative; `meet` is commutative,
// associative and idempotent; `compose` distributes over `meet`; more facts never make text less safe.
//
// Example: escaping is { single: true } and putting text in quotes is { bare: ['single'] }. In that order they compose
// to { single: true, bare: true }. In the other order `bare` still needs `single` of the input, which has none.
import type { SinkContext, Tag } from '../../models/schema.ts';

export interface Transfer {
  readonly id: number;
  /** For each fact, the facts that it needs of the text before, as bits. */
  readonly needs: readonly number[];
  /** The facts that need nothing. */
  readonly holds: number;
}

/** A fact holds after a step always, never, or if these held before. One that is left out stays as it was. */
export type Rules<Fact extends string> = Partial<Record<Fact, boolean | readonly Fact[]>>;

export interface Alphabet {
  /** Whether the text holds none of these characters. */
  lacks(characters: string): boolean;
  /** Whether its sender may choose several words, with spaces between. */
  hasWords: boolean;
}

/** Where a part is put as text is built. */
export interface Placement {
  /** The text before it, as literals and holes. */
  before: string;
  /** Its own text, where any is known. */
  own: string | undefined;
  /** A part that starts from the root drops those before it, as in some joins of paths. */
  mayRestart: boolean;
}

/** What each step does to a domain's facts. A step that is left out changes none. */
export interface Steps<Fact extends string> {
  /** A check or a sanitiser has left only this alphabet. */
  limited?(alphabet: Alphabet): Rules<Fact>;
  /** Each of these characters now follows a backslash, is doubled, or stands outside a shell's quotes. */
  escaped?(characters: string, by: 'backslash' | 'doubling' | 'requoting'): Rules<Fact>;
  /** It does not hold this text. */
  without?(text: string): Rules<Fact>;
  /** It starts with this text, which `isFolder` if no longer name can match it; it does not. */
  starting?(text: string, isFolder: boolean): Rules<Fact>;
  notStarting?(text: string): Rules<Fact>;
  /** Its host is one that the program named. */
  onKnownHost?: Rules<Fact>;
  placed?(placement: Placement): Rules<Fact>;
  /** A quote closes right after it, and further input follows. */
  followed?: Rules<Fact>;
  decoded: Rules<Fact>;
  /** White space is taken from its ends; any characters from its start; any characters from anywhere. */
  trimmed?: Rules<Fact>;
  cut?: Rules<Fact>;
  squeezed?: Rules<Fact>;
  tagged?: Partial<Record<Tag, Rules<Fact>>>;
}

export interface DomainSpec<Fact extends string> extends Steps<Fact> {
  facts: readonly Fact[];
  /** What text has when it can do no harm wherever it is put. */
  harmless: readonly Fact[];
  isSafe(has: (fact: Fact) => boolean, context: SinkContext | undefined): boolean;
  /** Whether a check that found these facts saw a form of the input in which they would hold anyway. */
  isBlind?(found: (fact: Fact) => boolean, needs: (fact: Fact, before: Fact) => boolean): boolean;
}

export const all = <Fact extends string>(facts: readonly Fact[], rule: boolean | readonly Fact[] = true): Rules<Fact> =>
  Object.fromEntries(facts.map((fact) => [fact, rule])) as Rules<Fact>;

/** The facts whose tests pass. The others stay as they were. */
export const where = <Fact extends string>(tests: Partial<Record<Fact, boolean>>): Rules<Fact> =>
  Object.fromEntries(Object.entries(tests).filter(([, passes]) => passes)) as Rules<Fact>;

/**
 * Decoding undoes these facts. They hold afterwards only where a check saw the decoded text, which gives the input
 * the fact `checkedDecoded`. No other step gives it.
 */
export function undone<Fact extends string>(facts: readonly Fact[]): Rules<Fact | 'checkedDecoded'> {
  const rules = all<Fact | 'checkedDecoded'>(['checkedDecoded'], false);
  for (const fact of facts) rules[fact] = [fact, 'checkedDecoded'];
  return rules;
}

/** No text has this fact. */
const IMPOSSIBLE = 1 << 30;

export class Domain<Fact extends string = string> {
  readonly spec: DomainSpec<Fact>;
  readonly identity: Transfer;
  /** Gives text every fact of `spec.harmless`. */
  readonly harmless: Transfer;
  /** Below no other transfer: `meet` with it changes nothing. */
  readonly top: Transfer;
  private readonly interned = new Map<string, Transfer>();

  constructor(spec: DomainSpec<Fact>) {
    this.spec = spec;
    this.identity = this.transfer({});
    this.harmless = this.transfer(all(spec.harmless));
    this.top = this.transfer(all(spec.facts));
  }

  private bit(fact: Fact): number {
    return 1 << this.spec.facts.indexOf(fact);
  }

  private intern(given: number[]): Transfer {
    const needs = given.map((bits) => (bits & IMPOSSIBLE ? IMPOSSIBLE : bits));
    const key = needs.join();
    const holds = needs.reduce((bits, needed, index) => (needed === 0 ? bits | (1 << index) : bits), 0);
    const found = this.interned.get(key) ?? { id: this.interned.size, needs, holds };
    this.interned.set(key, found);
    return found;
  }

  transfer(rules: Rules<Fact>): Transfer {
    return this.intern(
      this.spec.facts.map((fact) => {
        const rule = rules[fact] ?? [fact];
        if (typeof rule === 'boolean') return rule ? 0 : IMPOSSIBLE;
        return rule.reduce((bits, needed) => bits | this.bit(needed), 0);
      }),
    );
  }

  compose(first: Transfer, then: Transfer): Transfer {
    if (then === this.identity) return first;
    if (first === this.identity) return then;
    const before = (needed: number): number =>
      first.needs.reduce(
        (bits, earlier, index) => (needed & (1 << index) ? bits | earlier : bits),
        needed & IMPOSSIBLE,
      );
    return this.intern(then.needs.map(before));
  }

  /** What holds on both of two paths. */
  meet(left: Transfer, right: Transfer): Transfer {
    return left === right ? left : this.intern(left.needs.map((bits, index) => bits | (right.needs[index] as number)));
  }

  has({ holds }: Transfer, fact: Fact): boolean {
    return (holds & this.bit(fact)) !== 0;
  }

  isSafe(transfer: Transfer, context?: SinkContext): boolean {
    return this.spec.isSafe((fact) => this.has(transfer, fact), context);
  }

  /**
   * What a check that `found` facts in a value says of the input that `seen` made it from: the input is as good as
   * one with the facts that those need. So the check counts for any value made the same way, and for no other.
   */
  beforeCheck(seen: Transfer, found: Transfer): Transfer {
    if (seen === this.identity || found === this.identity) return found;
    const needs = (fact: Fact, before: Fact): boolean =>
      ((seen.needs[this.spec.facts.indexOf(fact)] as number) & this.bit(before)) !== 0;
    if (this.spec.isBlind?.((fact) => this.has(found, fact), needs)) return this.identity;
    const learnt = seen.needs.reduce((bits, needed, index) => (found.holds & (1 << index) ? bits | needed : bits), 0);
    return this.intern(this.identity.needs.map((bit) => (learnt & bit ? 0 : bit)));
  }
}
