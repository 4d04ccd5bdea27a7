// An address, as the target of a redirect and of a request that the server makes. Both are safe once the program has
// fixed the host. A browser also stays on the site for a path, unless it reads the path as `//host`: it takes a
// backslash for a slash, and drops tabs and line breaks.
//
// Invariant: a fixed host gives every fact, so that it meets a checked path, and no decoding or cutting unfixes it.
//
// Example: `startsWith('/')` gives `slash`, and refusing `//` gives `noSecond`. `/\evil.example` and
// `/<tab>/evil.example` pass both, so the redirect is reported until `noBackslash` and `noControl` hold too.
import { all, Domain, type Rules, undone, where } from './domain.ts';

/** What this start of an address leaves to the text after it. */
export function leftOpenBy(start: string): 'nothing' | 'afterSlash' | 'afterHost' | 'everything' {
  // A label such as `Location: ` or `redirect:` is passed over like a scheme.
  const rest = start.replace(/^(?:(?:[a-z][\w+.-]*|\0): ?)+(?=\/)/i, '').replace(/^\0(?=\/\/)/, '');
  if (rest.startsWith('//')) {
    if (/^\/\/[^/?#]+[/?#]/.test(rest)) return 'nothing';
    return /^\/\/[^/?#]+$/.test(rest) ? 'afterHost' : 'everything';
  }
  if (rest === '/') return start.endsWith(':/') && /^https?:/i.test(start) ? 'everything' : 'afterSlash';
  return /[/?#]/.test(rest) ? 'nothing' : 'everything';
}

const LOCAL = [
  // It starts with a slash; does not; does not start with two.
  'slash',
  'noFirst',
  'noSecond',
  // No backslash stands in place of its second slash; or anywhere.
  'noBackslashSecond',
  'noBackslash',
  // It lacks tabs and line breaks.
  'noTab',
] as const;
/** Its host is fixed; it would be, once a parser that differs from a browser's has joined it to a base. */
const REDIRECT = [...LOCAL, 'fixed', 'fixedOnceJoined'] as const;
type RedirectFact = (typeof REDIRECT)[number] | 'checkedDecoded';

const FIXED = all<RedirectFact>(REDIRECT);

function afterStart(start: string): Rules<RedirectFact> {
  const open = leftOpenBy(start);
  if (open === 'nothing') return FIXED;
  if (open === 'afterHost') return all<RedirectFact>(REDIRECT, ['slash']);
  return open === 'afterSlash' ? { slash: true, noSecond: ['noFirst'], noBackslashSecond: ['noBackslash'] } : {};
}

export const redirect = new Domain<RedirectFact>({
  facts: [...REDIRECT, 'checkedDecoded'],
  harmless: LOCAL,
  isSafe: (has, context) =>
    has('fixed') ||
    (has('slash') && has('noSecond') && has('noBackslashSecond') && (has('noTab') || context === 'encoded_url')),

  limited({ lacks }) {
    if (lacks('.:')) return all(LOCAL);
    return where<RedirectFact>({
      noFirst: lacks('/'),
      noSecond: lacks('/'),
      noBackslash: lacks('\\'),
      noBackslashSecond: lacks('\\'),
      noTab: lacks('\t'),
    });
  },
  without: (text) => where({ noSecond: text === '//', noBackslashSecond: text === '/\\' }),
  starting: (text) => (leftOpenBy(text) === 'nothing' ? FIXED : where({ slash: text === '/' })),
  notStarting: (text) =>
    where<RedirectFact>({
      noFirst: text === '/',
      noSecond: text === '//',
      noBackslash: text === '\\',
      noBackslashSecond: text === '/\\',
      noTab: text === '/\t',
    }),
  onKnownHost: FIXED,
  placed: ({ before }) => afterStart(before),
  decoded: { ...undone(LOCAL), slash: ['slash'] },
  trimmed: { noFirst: ['fixed'] },
  cut: all<RedirectFact>(['slash', 'noFirst', 'noSecond'], ['fixed']),
  squeezed: all<RedirectFact>(['noFirst', 'noSecond'], ['fixed']),
  tagged: { relative: { noFirst: true }, url_joined: all<RedirectFact>(REDIRECT, ['fixedOnceJoined']) },
});

/** The server asks a host that the program chose; or, if only a path is given, none that the sender did. */
const REQUEST = ['fixed', 'slash'] as const;

export const request = new Domain<(typeof REQUEST)[number] | 'checkedDecoded'>({
  facts: [...REQUEST, 'checkedDecoded'],
  harmless: ['slash'],
  isSafe: (has) => has('fixed') || has('slash'),

  limited: ({ lacks }) => where({ slash: lacks('.:') }),
  starting: (text) => (leftOpenBy(text) === 'nothing' ? all(REQUEST) : where({ slash: text === '/' })),
  onKnownHost: all(REQUEST),
  placed: ({ before }) => (['nothing', 'afterSlash'].includes(leftOpenBy(before)) ? all(REQUEST) : {}),
  decoded: undone(['slash']),
  cut: { slash: ['fixed'] },
});
