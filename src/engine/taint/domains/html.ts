// Text in a page. What opens no tag is safe between tags, and each other place asks for more: an attribute that its
// quote is gone, a script or a tag that the text is no code, a link that the program chose its scheme.
//
// Invariant: putting text somewhere makes `safe` the verdict for that place, and a later place cannot better it.
//
// Example: `strip_tags(x)` gives `safe`, so `<p>{x}</p>` is quiet. In `<input value="{x}">`, `safe` needs `double`
// too, which only escaping gives.
import { HOLE } from '../../ir/fold.ts';
import { HtmlContext } from '../../ir/html-context.ts';
import { limits } from '../../ir/limits.ts';
import { all, Domain, type Placement, type Rules, undone, where } from './domain.ts';
import { openQuote } from './quotes.ts';

/** It does no harm where it now stands; it opens no harmful tag; it cannot end a script. */
const VERDICTS = ['safe', 'noTag', 'noEndTag'] as const;
const FACTS = [
  ...VERDICTS,
  // It cannot add an attribute after such a quote.
  'single',
  'double',
  // It stays inside such a string of a script; of an event handler, where entities are decoded first.
  'scriptSingle',
  'scriptDouble',
  'handlerString',
  // It is one value in a script or a tag.
  'code',
  // As an address, it does not run a script.
  'scheme',
] as const;
type Fact = (typeof FACTS)[number] | 'checkedDecoded';

const SCRIPT_AS_TEXT = /\b(?:setTimeout|setInterval|eval|Function)\(\s*['"]$/;
const ONE_QUOTED_HOLE = /^([^\0]*['"])\0[^\0]*$/;
const IN_SCRIPT = { single: 'scriptSingle', double: 'scriptDouble' } as const;

/** What text needs after this, if that is markup. */
function neededAfter(before: string): Fact[] | undefined {
  if (!before.includes('<')) return undefined;
  if (before.endsWith('<')) return ['noTag', 'code'];
  // Long text has lost its middle, which may have closed what its start opened.
  const known = before.length < limits.templateLength - 2 ? before : before.slice(2 - limits.templateLength / 2);
  const context = new HtmlContext();
  context.feed(known.replaceAll(HOLE, 'x'));
  const { within, quote } = context.place();
  const closing = quote === "'" ? 'single' : quote === '"' ? 'double' : undefined;
  if (within === 'text') return ['noTag'];
  if (within === 'data') return ['noEndTag'];
  const isRun = SCRIPT_AS_TEXT.test(before);
  if (within === 'attribute' && closing) return [closing];
  if (within === 'handler' && closing) {
    const code = before.slice(before.lastIndexOf(quote) + 1);
    return ['noEndTag', closing, !isRun && code.split(/['"]|&quot;/).length % 2 === 0 ? 'handlerString' : 'code'];
  }
  if (within === 'script' && closing && !isRun) return ['noEndTag', IN_SCRIPT[closing]];
  const noTag = within === 'script' ? 'noEndTag' : 'noTag';
  // An unknown part may have ended the tag.
  return before.trimEnd().endsWith(HOLE) ? [noTag] : [noTag, 'code'];
}

function neededAt({ before, own = HOLE }: Placement): Fact[] | undefined {
  if (own.startsWith(HOLE) ? !own.includes('<') : !/['"<>]/.test(own)) return neededAfter(before);
  // Its place was judged as it was built. Only now does it show what its own quotes are.
  const start = ONE_QUOTED_HOLE.exec(own)?.[1];
  if (!start || !before.includes('<')) return undefined;
  return neededAfter(before + start)?.map((fact) => (fact === 'code' ? 'handlerString' : fact));
}

const fixesScheme = (start: string): boolean => /[/?#]|^(?!javascript|data)\w+:/i.test(start);

export const html = new Domain<Fact>({
  facts: [...FACTS, 'checkedDecoded'],
  harmless: FACTS,
  isSafe: (has, context) =>
    context === 'link' ? has('scheme') : context === 'script' ? has('noEndTag') && has('code') : has('safe'),

  limited({ lacks }) {
    const holdsNoCode = lacks('(`=');
    return where<Fact>({
      ...(lacks('<') && { safe: true, noTag: true, noEndTag: true }),
      single: lacks('=<') || lacks("'"),
      double: lacks('=<') || lacks('"'),
      scriptSingle: holdsNoCode || lacks("'"),
      scriptDouble: holdsNoCode || lacks('"'),
      handlerString: holdsNoCode || lacks(`'"&`),
      code: holdsNoCode,
      scheme: holdsNoCode || lacks(':'),
    });
  },
  escaped: (characters, by) =>
    by === 'backslash'
      ? where<Fact>({
          scriptSingle: characters.includes("'"),
          scriptDouble: characters.includes('"'),
          handlerString: /['"]/.test(characters),
        })
      : {},
  starting: (text) => where({ scheme: fixesScheme(text) || /^https?$/i.test(text) }),
  placed(placement) {
    const needed = neededAt(placement);
    const quote = openQuote(placement);
    const rules: Rules<Fact> = {
      ...where({ scheme: fixesScheme(placement.before) }),
      ...(needed && all(VERDICTS, needed)),
    };
    // With the quotes that it cannot close, it is a whole attribute or string.
    if (quote) rules.code = [IN_SCRIPT[quote]];
    return rules;
  },
  decoded: undone(FACTS),
  tagged: {
    html_escaped: all(VERDICTS),
    safe_scheme: { scheme: true },
    quoted: { code: true, double: false, scriptDouble: false, handlerString: false },
    no_end_tag: { noEndTag: true },
    // By itself it is a reply of data, and no page.
    json: { safe: true, noEndTag: true, code: true, double: false, scriptDouble: false, handlerString: false },
  },
});
