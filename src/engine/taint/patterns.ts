// What a match of a regular expression, the lack of one, or a replacement does to text.
import type { Pattern } from '../ir/instructions.ts';
import { alphabetOfMatch, refusedTexts, singleCharacters, strippedFromStart } from './alphabet.ts';
import { alphabetOf, CUT, escaped, limitedTo, notStarting, remembering, SQUEEZED, starting, without } from './steps.ts';
import { compose, type Treatment, UNTREATED } from './treatment.ts';

const remembered = remembering<Treatment>();
const inOrder = (steps: Treatment[]): Treatment => steps.reduce(compose, UNTREATED);

/** One slash, and then the characters that may not follow it. */
const AFTER_SLASH = /^\^\\?\/(?:\(\?!|(?=\[\^))\[\^?((?:\\.|[^\]])*)\](?![?*])[^|]*$/;

export function afterMatch(regex: Pattern, whole: boolean): Treatment {
  return remembered(`match ${whole} ${regex.flags} ${regex.pattern}`, () => {
    const alphabet = alphabetOfMatch(regex, whole);
    const refused = regex.flags.includes('m') ? undefined : AFTER_SLASH.exec(regex.pattern)?.[1];
    const isRefused = singleCharacters({ pattern: `[${refused}]`, flags: '' });
    const local = [starting('/', false), ...[...'/\\\t'].filter(isRefused).map((second) => notStarting(`/${second}`))];
    return inOrder([alphabet ? limitedTo(alphabet) : UNTREATED, ...(refused ? local : [])]);
  });
}

export function afterNoMatch(regex: Pattern): Treatment {
  return remembered(`none ${regex.flags} ${regex.pattern}`, () => {
    const isFound = singleCharacters(regex);
    return inOrder([
      limitedTo(alphabetOf((character) => !isFound(character))),
      ...refusedTexts(regex).map(({ text, atStart }) => (atStart ? notStarting(text) : without(text))),
    ]);
  });
}

export const afterAbsence = (part: string): Treatment =>
  part.length === 1
    ? remembered(`absent ${part}`, () => limitedTo(alphabetOf((character) => character !== part)))
    : without(part);

/** The characters whose escaping some domain asks about. */
const ESCAPABLE = [...`'"\`$\\`];
const MATCH = /\$[&01]|\$\{[01]\}|\\[01]|\\g<[01]>/g;

function escaping(isSought: (character: string) => boolean, inserted: string): Treatment {
  const ways = {
    doubling: (written: string, character: string) => written === character + character,
    // Java and PHP write one backslash of a replacement as two.
    backslash: (written: string, character: string) => [`\\${character}`, `\\\\${character}`].includes(written),
    requoting: (written: string) => /^'(\\+'|"'")'$/.test(written),
  };
  const steps = Object.entries(ways).map(([by, isSo]) => {
    const characters = ESCAPABLE.filter(
      (one) =>
        isSought(one) &&
        isSo(
          inserted.replace(MATCH, () => one),
          one,
        ),
    );
    return characters.length > 0 ? escaped(characters.join(''), by as keyof typeof ways) : UNTREATED;
  });
  return inOrder(steps);
}

export interface Replacement {
  /** A pattern, or each of some texts. */
  sought: Pattern | string[];
  /** Undefined for a function, as in a hand-written escaper, which is taken to give something else for each match. */
  inserted: string | undefined;
  isEverywhere: boolean;
}

export function afterReplacing(replacement: Replacement): Treatment {
  return remembered(`replace ${JSON.stringify(replacement)}`, () => {
    const { sought, inserted, isEverywhere } = replacement;
    const isTexts = Array.isArray(sought);
    if (!isTexts && inserted === '' && /^\^[^|]*$/.test(sought.pattern))
      return inOrder([CUT, ...[...'/-'].filter(strippedFromStart(sought)).map(notStarting)]);
    if (!isEverywhere) return UNTREATED;
    const isSought = isTexts ? (character: string) => sought.includes(character) : singleCharacters(sought);
    const keepsMatch = inserted?.match(MATCH);
    const isLeft = (character: string): boolean => !isSought(character) || Boolean(inserted?.includes(character));
    const joinsText = inserted === '' && (isTexts ? sought.length > 0 : !sought.pattern.endsWith('$'));
    const onlyText = isTexts ? sought.length === 1 && sought[0] : sought.pattern.replaceAll('\\.', '.');
    return inOrder([
      joinsText ? SQUEEZED : UNTREATED,
      keepsMatch ? UNTREATED : limitedTo(alphabetOf(isLeft)),
      inserted ? escaping(isSought, inserted) : UNTREATED,
      // What is left of a run of dots is one at most. Taking out `../` would leave that of `....//`.
      onlyText === '..' && !inserted?.includes('.') ? without('..') : UNTREATED,
    ]);
  });
}
