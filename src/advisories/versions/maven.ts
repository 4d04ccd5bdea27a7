// Maven's order. A hyphen, or a change between digits and letters, opens a list inside the one before.
type Item = bigint | string | Item[];

const QUALIFIERS = ['alpha', 'beta', 'milestone', 'rc', 'snapshot', '', 'sp'];
const SYNONYMS = new Map(Object.entries({ ga: '', final: '', release: '', cr: 'rc' }));
/** Only straight before a number. */
const INITIALS = new Map(Object.entries({ a: 'alpha', b: 'beta', m: 'milestone' }));

const isNothing = (item: Item): boolean => item === 0n || item === '' || (Array.isArray(item) && item.length === 0);

function parse(version: string): Item[] {
  const lists: Item[][] = [[]];
  for (const [, word = '', separator, next = ''] of version.toLowerCase().matchAll(/(\d+|[^\d.-]*)([.-]?)(?=(.?))/g)) {
    if (word === '' && separator === '') break;
    const isNumber = /^\d*$/.test(word);
    const isJoined = separator === '' && next !== '';
    // `1.0.RC1` and `1.0.Final` count as `1.0-RC1` and `1.0-Final`.
    if (!isNumber && separator === '' && lists.at(-1)?.length) lists.push([]);
    const qualifier = (isJoined ? INITIALS.get(word) : undefined) ?? SYNONYMS.get(word) ?? word;
    lists.at(-1)?.push(isNumber ? BigInt(word) : qualifier);
    if (isJoined || separator === '-') lists.push([]);
  }
  return lists.reduceRight((inner, list) => {
    const own = list.slice(0, list.findLastIndex((item) => !isNothing(item)) + 1);
    return inner.length > 0 ? [...own, inner] : own;
  }, []);
}

/** A word that Maven does not know comes after those that it does. */
const rankOf = (word: string): string => (QUALIFIERS.includes(word) ? `${QUALIFIERS.indexOf(word)}` : `9${word}`);
const sortOf = (item: Item): number => ['string', 'object', 'bigint'].indexOf(typeof item);
const sign = <Value>(left: Value, right: Value): number => Number(left > right) - Number(left < right);
const nothingLike = (item: Item): Item => (Array.isArray(item) ? [] : typeof item === 'string' ? '' : 0n);

function compareItems(left: Item, right: Item): number {
  if (sortOf(left) !== sortOf(right)) return sortOf(left) - sortOf(right);
  if (typeof left === 'string') return sign(rankOf(left), rankOf(right as string));
  if (!Array.isArray(left) || !Array.isArray(right)) return sign(left, right);
  const differences = (left.length > right.length ? left : right).map((item, index) =>
    compareItems(left[index] ?? nothingLike(item), right[index] ?? nothingLike(item)),
  );
  return differences.find(Boolean) ?? 0;
}

export const compareMaven = (left: string, right: string): number => compareItems(parse(left), parse(right));
