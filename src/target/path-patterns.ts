// The patterns by which a profile names routes: paths, templates and globs, as users write them.
import { decoded, segmentsOf } from '../platform/route-names.ts';

const ORIGIN = /^https?:\/\/[^/?#]*/i;
/** As routers spell one: `:id`, `{id}`, `[id]` or `<int:id>`. */
const PARAMETER = /^(:\w+|\{[^,{}]+\}|\[\w+\]|<[\w:]+>)$/;
const NOT_A_GLOB = /^[!^]|^\w+\s|[\\|]|\$$|\.\+|\(\.?\*/;

export interface PathPattern {
  fits(url: URL): boolean;
  /** It names one route, and no range of them. */
  isExact: boolean;
}

interface Scope {
  /** The app's base URL first, then its further origins. */
  bases: string[];
  /** In doubt it takes in more, and it covers all that lies below it. */
  wide: boolean;
}

/** Why the text cannot be read as a pattern; null when it can. */
export function patternProblem(text: string): string | null {
  const [path = ''] = text.replace(ORIGIN, '').split('?');
  const globs = segmentsOf(path).filter((segment) => !PARAMETER.test(segment));
  const hasStrayBracket = globs.some((segment) => /[[\]{}]/.test(segment.replace(/\{[^{}]*,[^{}]*\}/g, '')));
  const [origin] = ORIGIN.exec(text) ?? [];
  const isReadable =
    !NOT_A_GLOB.test(path) && !hasStrayBracket && !/#|^[\w.-]+:\d/.test(path) && (!origin || URL.canParse(origin));
  return isReadable
    ? null
    : `"${text}" cannot be read. Write a path such as /admin/**, in which only *, **, :name and {a,b} are special`;
}

function segmentSource(segment: string, wide: boolean): string {
  if (segment === '**') return '(/.*)?';
  if (PARAMETER.test(segment) || segment === '*') return '/[^/]+';
  // `admin.*` may be meant as a regular expression.
  const literal = decoded(wide ? segment.replace(/\.\*$/, '*') : segment).replace(/[.+?^$()|[\]\\]/g, '\\$&');
  const chosen = literal.replace(/\{([^{}]*,[^{}]*)\}/g, (_, list: string) => `(${list.split(/ *, */).join('|')})`);
  return `/${chosen.replace(/[{}]/g, '\\$&').replace(/\*+/g, (stars) => (stars === '*' ? '[^/]*' : '.*'))}`;
}

function plainPath(path: string): string {
  return segmentsOf(decoded(path))
    .map((segment) => `/${segment}`)
    .join('');
}

export function pathPattern(text: string, { bases, wide }: Scope): PathPattern {
  const [given] = ORIGIN.exec(text) ?? [];
  const [path = '', query] = text.slice(given?.length).split('?');
  const named = given && new URL(given).origin;
  // Another name for the app, as `localhost` is for 127.0.0.1, must not make an exclusion void.
  const origin = wide && !bases.some((base) => new URL(base).origin === named) ? undefined : named;
  const start = wide && !given && !path.startsWith('/') ? '(/.*)?' : '';
  const segments = segmentsOf(path).map((segment) => segmentSource(segment, wide));
  const pattern = new RegExp(`^${start}${segments.join('')}${wide ? '(/|$)' : '$'}`, 'is');
  const prefixes = ['', ...bases.map((base) => plainPath(new URL(base).pathname))];
  const wanted = [...new URLSearchParams(query)];
  return {
    isExact: !path.includes('*'),
    fits(url) {
      const asked = plainPath(url.pathname);
      return (
        (!origin || origin === url.origin) &&
        prefixes.some((prefix) => asked.startsWith(prefix) && pattern.test(asked.slice(prefix.length))) &&
        wanted.every(([key, value]) =>
          value === '*' ? url.searchParams.has(key) : url.searchParams.get(key) === value,
        )
      );
    },
  };
}
