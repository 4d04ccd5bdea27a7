// Text in a shell command. Outside quotes each of several characters starts another command, so each has a fact, and
// checks for one at a time add up. Inside quotes only the quote matters, and in double ones what they expand.
//
// Invariant: text is safe when every active character is disarmed where the text now stands.
//
// Example: `shlex.quote(x)` disarms them all but brings single quotes of its own. In `"echo '" + quoted + "'"` the
// verdict needs `single` instead, which the quoted text does not have.
import { all, Domain, undone, where } from './domain.ts';
import { openQuote } from './quotes.ts';

/** Each is the fact that this character is disarmed. */
const ACTIVE = [';', '|', '&', '$', '`', '>', '\n'] as const;
/** It cannot close single quotes; it lacks `"`, `$` and a backtick, each; it does not start with `-`. */
const FACTS = [...ACTIVE, 'single', 'noDouble', 'noDollar', 'noBacktick', 'noDash'] as const;
type Fact = (typeof FACTS)[number] | 'checkedDecoded' | 'ownStart';

const HARMLESS: Fact[] = [...FACTS, 'ownStart'];

export const shell = new Domain<Fact>({
  facts: [...HARMLESS, 'checkedDecoded'],
  harmless: HARMLESS,
  isSafe: (has, context) => ACTIVE.every(has) || (context === 'option' && has('noDash')),

  limited({ lacks }) {
    if (lacks(ACTIVE.join(''))) return all(HARMLESS);
    return {
      ...all(ACTIVE.filter(lacks)),
      ...where<Fact>({
        single: lacks("'"),
        noDouble: lacks('"'),
        noDollar: lacks('$'),
        noBacktick: lacks('`'),
        noDash: lacks('-'),
        ownStart: lacks('-'),
      }),
    };
  },
  escaped: (characters, by) => where({ single: by === 'requoting' && characters.includes("'") }),
  notStarting: (text) => where({ noDash: text === '-' }),
  placed(placement) {
    const quote = openQuote(placement);
    return quote ? all<Fact>(ACTIVE, quote === 'single' ? ['single'] : ['noDouble', 'noDollar', 'noBacktick']) : {};
  },
  decoded: undone(FACTS),
  trimmed: { noDash: ['ownStart'] },
  cut: { noDash: ['ownStart'] },
  squeezed: { noDash: ['ownStart'] },
  tagged: { shell_quoted: { ...all(ACTIVE), single: false } },
});
