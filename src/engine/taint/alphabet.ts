// Which characters a regular expression lets through, finds or removes.
import type { Pattern } from '../ir/instructions.ts';
import type { Alphabet } from './domains/domain.ts';
import { alphabetOf } from './steps.ts';

const ESCAPE = String.raw`\\(?:[pP]\{[^}]*\}|x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|.)`;
const TOKEN = new RegExp(
  String.raw`${ESCAPE}|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]])*\]|\(\?(?:[a-zA-Z-]*[:)]|<?[=!]|P?<\w+>)|\{\d*,?\d*\}|.`,
  'gs',
);
const POSIX: Record<string, string> = {
  alnum: 'a-zA-Z0-9',
  alpha: 'a-zA-Z',
  digit: '0-9',
  lower: 'a-z',
  upper: 'A-Z',
  xdigit: '0-9a-fA-F',
  space: '\\s',
};
const START = new Set(['^', '\\A']);
const END = new Set(['$', '\\z', '\\Z']);

const isSyntax = (token: string): boolean =>
  /^([()|*+?]|\(\?.*|\{\d*,?\d*\}|\\[bB])$/s.test(token) || START.has(token) || END.has(token);

/** A test for one character. Only single atoms are compiled, so a scanned pattern cannot stall us. */
export function atomMatcher(atom: string): (character: string) => boolean {
  const inClass = atom.startsWith('[');
  const source = atom
    .replace(/\[:(\w+):\]/g, (_, name: string) => POSIX[name] ?? '\\s\\S')
    .replace(/\\p\{(\w+)\}/g, (_, name: string) => {
      const range = POSIX[name.toLowerCase()] ?? (/^[LNM]/.test(name) ? 'a-zA-Z0-9' : '\\s\\S');
      return inClass ? range : `[${range}]`;
    });
  try {
    const regex = new RegExp(`^${source}$`, 's');
    return (character) => regex.test(character);
  } catch {
    return () => true;
  }
}

/** The pattern's top-level alternatives. */
function alternativesOf({ pattern }: Pattern): string[][] {
  const alternatives: string[][] = [[]];
  let depth = 0;
  for (const token of pattern.match(TOKEN) ?? []) {
    if (/^\(\?[a-zA-Z-]*\)$/.test(token)) continue;
    if (token.startsWith('(')) depth++;
    if (token === ')') depth--;
    if (token === '|' && depth === 0) alternatives.push([]);
    else alternatives.at(-1)?.push(token);
  }
  return alternatives;
}

/** The alphabet of text that matches, if the match covers it all. `whole` says that the match must cover the text even without anchors. */
export function alphabetOfMatch(regex: Pattern, whole: boolean): Alphabet | undefined {
  const alternatives = alternativesOf(regex);
  const isAnchored = (tokens: string[]): boolean => {
    const bare = tokens.filter((token) => !token.startsWith('(') && token !== ')');
    return START.has(bare[0] ?? '') && END.has(bare.at(-1) ?? '');
  };
  if (!whole && (regex.flags.includes('m') || !alternatives.every(isAnchored))) return undefined;
  const matchers = alternatives
    .flat()
    .filter((token) => !isSyntax(token))
    .map(atomMatcher);
  // A space that stands by itself, as in `\w+ (asc|desc)`, parts only the words that the pattern allows.
  const hasWords = matchers.some((matches) => matches(' ') && (matches('e') || matches('E')));
  return alphabetOf((character) => matchers.some((matches) => matches(character)), hasWords);
}

/** The characters that the pattern matches wherever they stand, so that replacing every match removes them. */
export function singleCharacters(regex: Pattern): (character: string) => boolean {
  const matchers = alternativesOf(regex).flatMap((tokens) => {
    const bare = tokens.filter((token) => !['(', '(?:', ')', '+', '*'].includes(token));
    const options = bare.filter((token) => token !== '|');
    const isChoice = bare.every((token, i) => (token === '|') === (i % 2 === 1)) && !options.some(isSyntax);
    return isChoice ? options.map(atomMatcher) : [];
  });
  return (character) => matchers.some((matches) => matches(character));
}

/** `..` as a whole step of a path, or anywhere. */
const PARENT = /^(\((\?:)?[^()]*\^[^()]*\))?(\\\.\\\.|\\\.\{2,?\})(\((\?:)?[^()]*\$[^()]*\))?$/;

/** The fixed texts that the pattern finds, anywhere or only at the start. */
export function refusedTexts(regex: Pattern): { text: string; atStart: boolean }[] {
  const inner = /^\((?:\?:)?([^()]*)\)$/.exec(regex.pattern)?.[1];
  return alternativesOf({ ...regex, pattern: inner ?? regex.pattern }).flatMap((tokens) => {
    if (PARENT.test(tokens.join(''))) return [{ text: '..', atStart: false }];
    const atStart = START.has(tokens[0] ?? '');
    const atoms = tokens.slice(Number(atStart));
    if (atoms.length > 2 || atoms.some(isSyntax)) return [];
    const options = atoms.map((atom) => [...'/\\.-\t'].filter(atomMatcher(atom)));
    const texts = options.reduce((starts, ends) => starts.flatMap((start) => ends.map((end) => start + end)), ['']);
    return texts.map((text) => ({ text, atStart }));
  });
}

/** The characters that a pattern such as `^/+` takes from the start, however many there are. */
export function strippedFromStart(regex: Pattern): (character: string) => boolean {
  const [, atom, repeat, ...rest] = alternativesOf(regex)[0] ?? [];
  return atom && /^[+*]$/.test(repeat ?? '') && rest.length === 0 ? atomMatcher(atom) : () => false;
}
