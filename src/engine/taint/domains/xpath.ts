// Text in an XPath expression. Its strings have no escapes, so text is safe in them only if it lacks their quote.
//
// Invariant: `bare` comes only from an alphabet without quotes or predicates, or from quotes that the text lacks.
//
// Example: after `if "'" in x: abort()`, `//a[@id='{x}']` is safe and `//a[@id="{x}"]` is not.
import { Domain, undone, where } from './domain.ts';
import { openQuote } from './quotes.ts';

const FACTS = ['bare', 'single', 'double'] as const;
type Fact = (typeof FACTS)[number] | 'checkedDecoded';

export const xpath = new Domain<Fact>({
  facts: [...FACTS, 'checkedDecoded'],
  harmless: FACTS,
  isSafe: (has) => has('bare'),

  limited: ({ lacks }) => where<Fact>({ bare: lacks(`'"[`), single: lacks("'"), double: lacks('"') }),
  placed(placement) {
    const quote = openQuote(placement);
    return quote ? { bare: [quote] } : {};
  },
  decoded: undone(FACTS),
});
