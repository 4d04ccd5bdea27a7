// Which characters a regular expression lets through or removes, and which kinds of flaw that rules out.
import type { Pattern } from '../ir/instructions.ts';
import { flowKindNames, flowKinds, maskOf } from '../models/kinds.ts';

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
function atomMatcher(atom: string): (character: string) => boolean {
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

/** The kinds that text cannot cause when it has only the characters that `canHave` allows. */
export function kindsRuledOut(canHave: (character: string) => boolean): number {
  const impossible = flowKindNames.filter((kind) => flowKinds[kind].needs.some((set) => ![...set].some(canHave)));
  return maskOf(...impossible);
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

/** The kinds ruled out when text matches. `whole` says that the match must cover the text even without anchors. */
export function clearedByMatch(regex: Pattern, whole: boolean): number {
  const alternatives = alternativesOf(regex);
  const isAnchored = (tokens: string[]): boolean => {
    const bare = tokens.filter((token) => !token.startsWith('(') && token !== ')');
    return START.has(bare[0] ?? '') && END.has(bare.at(-1) ?? '');
  };
  if (!whole && (regex.flags.includes('m') || !alternatives.every(isAnchored))) return 0;
  const matchers = alternatives
    .flat()
    .filter((token) => !isSyntax(token))
    .map(atomMatcher);
  return kindsRuledOut((character) => matchers.some((matches) => matches(character)));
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
