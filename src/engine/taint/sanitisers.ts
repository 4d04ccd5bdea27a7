// What a model says that a call does to the text which passes through it.
import { maskOf } from '../models/kinds.ts';
import type { Effect } from '../models/library.ts';
import type { Tag } from '../models/schema.ts';
import { atomMatcher } from './alphabet.ts';
import { alphabetOf, decoding, escaped, lacking, limitedTo, notStarting, tagged } from './steps.ts';
import { compose, Flag, type Treatment, treatment, UNTREATED } from './treatment.ts';

/** The tags that are no domain's own. */
const COMMON: Partial<Record<Tag, Treatment>> = {
  host: treatment({ flags: Flag.host }),
  partial: treatment({ flags: Flag.partial }),
  segment: treatment({ flags: Flag.segment }),
  no_single_quote: lacking("'"),
  no_double_quote: lacking('"'),
  slashed: escaped(`'"\\`, 'backslash'),
  canonical: tagged('normalised'),
};

/** With these tags a kind's domain judges the text where it is put, so the kind as a whole is not encoded. */
const JUDGED: Partial<Record<Tag, number>> = { html_escaped: maskOf('xss'), shell_quoted: maskOf('command_injection') };

function stepsOf({ clears, encodes = 0, decodes, tags = [], sanitises }: Effect, judged: number): Treatment[] {
  const { keeps, escapes, slashes, markup, neverStarts } = sanitises ?? {};
  return [
    decodes ? decoding(decodes, tags.includes('unpacked') ? Flag.unpacked : 0) : UNTREATED,
    treatment({ cleared: clears, encoded: encodes & ~judged }),
    keeps ? limitedTo(alphabetOf(atomMatcher(`[${keeps}]`))) : UNTREATED,
    escapes ? lacking(escapes) : UNTREATED,
    slashes ? escaped(slashes, 'backslash') : UNTREATED,
    markup ? tagged('html_escaped') : UNTREATED,
    neverStarts ? notStarting(neverStarts) : UNTREATED,
    ...tags.map((tag) => COMMON[tag] ?? tagged(tag)),
  ];
}

/** The effects that apply together, as a tree: calls have few different lists of them. */
interface Known {
  treatment?: Treatment;
  next: WeakMap<Effect, Known>;
}
const known: Known = { next: new WeakMap() };

export function treatmentOf(effects: readonly Effect[]): Treatment {
  let node = known;
  for (const effect of effects) {
    const next = node.next.get(effect) ?? { next: new WeakMap() };
    if (!next.treatment) node.next.set(effect, next);
    node = next;
  }
  if (!node.treatment) {
    const judged = effects.flatMap(({ tags = [] }) => tags).reduce((mask, tag) => mask | (JUDGED[tag] ?? 0), 0);
    node.treatment = effects.flatMap((effect) => stepsOf(effect, judged)).reduce(compose, UNTREATED);
  }
  return node.treatment;
}
