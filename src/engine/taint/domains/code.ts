// Text in code that is evaluated. It is harmless if it can neither call nor assign, or stays inside a string.
//
// Invariant: `bare` comes only from such an alphabet, or from quotes put around text that cannot close them.
//
// Example: `addslashes(x)` gives `single`, so `eval("f('" . x . "')")` is safe. Double quotes expand `${…}` in PHP,
// so they need text without `$` as well.
import { Domain, undone, where } from './domain.ts';
import { openQuote } from './quotes.ts';

const FACTS = ['bare', 'single', 'double', 'noDollar', 'noBackslash'] as const;
type Fact = (typeof FACTS)[number] | 'checkedDecoded';

export const code = new Domain<Fact>({
  facts: [...FACTS, 'checkedDecoded'],
  harmless: FACTS,
  isSafe: (has) => has('bare'),

  limited({ lacks }) {
    const isInert = lacks('(`=');
    return where<Fact>({
      bare: isInert,
      single: isInert || lacks("'"),
      double: isInert || lacks('"'),
      noDollar: isInert || lacks('$'),
      noBackslash: isInert || lacks('\\'),
    });
  },
  escaped(characters, by) {
    const slashes = characters.includes('\\') && by !== 'requoting';
    const holds = slashes || (['noBackslash'] as const);
    const isSlashed = (character: string): boolean => by === 'backslash' && characters.includes(character);
    return {
      ...where({ noBackslash: slashes }),
      ...(isSlashed("'") && { single: holds }),
      ...(isSlashed('"') && { double: holds }),
      ...(isSlashed('$') && { noDollar: holds }),
    };
  },
  placed(placement) {
    const quote = openQuote(placement);
    return quote ? { bare: quote === 'single' ? ['single'] : ['double', 'noDollar'] } : {};
  },
  // Its last backslash would escape the closing quote, and turn the next string inside out.
  followed: { bare: ['bare', 'noBackslash'] },
  decoded: undone(FACTS),
});
