// Text in a page. What opens no tag is safe between tags, and each other place asks for more: an attribute that its
// quote is gone, a script or a tag that the text is no code, a link that the program chose its scheme.
//
// Invariant: putting text somewhere never gives it `safe`; it only adds to what `safe` needs.
//
// Example: `strip_tags(x)` gives `safe`, so `<p>{x}</p>` is quiet. In `<input value="{x}">`, `safe` needs `double`
// too, which only escaping gives.
import { HOLE } from '../../ir/fold.ts';
import { HtmlContext } from '../../ir/html-context.ts';
import { limits } from '../../ir/limits.ts';
import { all, Domain, type Placement, type Rules, undone, where } from './domain.ts';
import { openQuote } from './quotes.ts';

const FACTS = [
  // It does no harm where it now stands; it opens no harmful tag.
  'safe',
  'noTag',
  // It lacks such quotes.
  'single',
  'double',
  // It is one value in a script or a tag; it stays inside a string of an event handler.
  'code',
  'string',
  // As an address, it does not run a script.
  'scheme',
] as const;
type Fact = (typeof FACTS)[number] | 'checkedDecoded';

const SCRIPT_AS_TEXT = /\b(?:setTimeout|setInterval|eval|Function)\(\s*['"]$/;
const ONE_QUOTED_HOLE = /^([^\0]*['"])\0[^\0]*$/;

/** What text needs after this, besides opening no tag. */
function neededAfter(before: string): 'single' | 'double' | 'code' | undefined {
  if (!before.includes('<')) return undefined;
  if (before.endsWith('<')) return 'code';
  // Long text has lost its middle, which may have closed what its start opened.
  const known = before.length < limits.templateLength - 2 ? before : before.slice(2 - limits.templateLength / 2);
  const context = new HtmlContext();
  context.feed(known.replaceAll(HOLE, 'x'));
  const exposure = context.exposure();
  if (!exposure) return undefined;
  if (SCRIPT_AS_TEXT.test(before)) return 'code';
  if (exposure !== 'code') return exposure === "'" ? 'single' : 'double';
  // An unknown part may have ended the tag.
  return before.trimEnd().endsWith(HOLE) ? undefined : 'code';
}

function neededAt({ before, own = HOLE }: Placement): Fact | undefined {
  if (own.startsWith(HOLE) || !/['"<>]/.test(own)) return neededAfter(before);
  // Its place was judged as it was built. Only now does it show whether its quotes are those of a string in code.
  const start = ONE_QUOTED_HOLE.exec(own)?.[1];
  return start && before.includes('<') && neededAfter(before + start) === 'code' ? 'string' : undefined;
}

const fixesScheme = (start: string): boolean => /[/?#]|^(?!javascript|data)\w+:/i.test(start);

export const html = new Domain<Fact>({
  facts: [...FACTS, 'checkedDecoded'],
  harmless: FACTS,
  isSafe: (has, context) => has(context === 'link' ? 'scheme' : 'safe'),

  limited({ lacks }) {
    const holdsNoCode = lacks('(`=');
    return where<Fact>({
      safe: lacks('<'),
      noTag: lacks('<'),
      single: holdsNoCode || lacks("'"),
      double: holdsNoCode || lacks('"'),
      code: holdsNoCode,
      string: holdsNoCode,
      scheme: holdsNoCode || lacks(':'),
    });
  },
  escaped: (characters, by) => (by === 'backslash' && /['"]/.test(characters) ? all(['code', 'string']) : {}),
  starting: (text) => where({ scheme: fixesScheme(text) || /^https?$/i.test(text) }),
  placed(placement) {
    const needed = neededAt(placement);
    const quote = openQuote(placement);
    const rules: Rules<Fact> = where({ scheme: fixesScheme(placement.before) });
    if (needed) rules.safe = ['safe', needed];
    // With the quotes that it cannot close, it is a whole attribute or string.
    if (quote) rules.code = [quote];
    return rules;
  },
  decoded: undone(FACTS),
  tagged: { html_escaped: all(['safe', 'noTag']), safe_scheme: { scheme: true } },
});
