// YAML's aliases, within bounds. The library's own count lets cycles and empty lists through, refuses a plain anchor
// that is used often, and takes time that grows with the square of the aliases.
import { type Document, isAlias, isCollection, isNode, isPair, type Node, parseDocument, YAMLMap } from 'yaml';

/** Characters that aliases may repeat: this many, and so many more for each of the document's own. */
const FREE_REPEATS = 1_000_000;
const REPEATS_PER_CHARACTER = 10;

export class AliasError extends Error {
  readonly offset: number;

  constructor(alias: Node, message: string) {
    super(message);
    this.offset = alias.range?.[0] ?? 0;
  }
}

/** What becomes of an alias inside its own anchor, or without one: an error, or an empty map. */
type Broken = 'refuse' | 'cut';

const lengthOf = ({ range }: Node | Document): number => (range ? range[1] - range[0] : 0);

/** Puts each alias's value in its place, in one pass, so that `toJS` gives a tree of bounded size. */
export function expandAliases(document: Document, broken: Broken): void {
  const allowed = FREE_REPEATS + REPEATS_PER_CHARACTER * lengthOf(document);
  const anchors = new Map<string, { node: Node; length?: number }>();
  let repeated = 0;
  const expand = (node: unknown): unknown => {
    if (isAlias(node)) {
      const anchor = anchors.get(node.source);
      if (anchor?.length === undefined) {
        if (broken === 'cut') return new YAMLMap();
        const fault = anchor ? 'is inside its own anchor' : 'has no anchor before it';
        throw new AliasError(node, `The alias *${node.source} ${fault}.`);
      }
      repeated += anchor.length;
      if (repeated > allowed) throw new AliasError(node, `Its aliases repeat more than ${allowed} characters.`);
      return anchor.node;
    }
    if (isPair(node)) return Object.assign(node, { key: expand(node.key), value: expand(node.value) });
    if (!isNode(node)) return node;
    const anchor: { node: Node; length?: number } = { node };
    const before = repeated;
    if (node.anchor) anchors.set(node.anchor, anchor);
    if (isCollection(node)) node.items = node.items.map(expand);
    anchor.length = lengthOf(node) + repeated - before;
    return node;
  };
  expand(document.contents);
}

/** YAML counts a lone CR as a line end, and the library does not. */
export function withLineFeeds(text: string): string {
  return text.replace(/\r(?!\n)/g, '\n');
}

/** Text pasted from a page or a chat has these where YAML needs a space, and then means something else. */
export function oddSpaceIn(text: string): { offset: number; message: string } | undefined {
  const found = /^(?:[ \t]*(?:- *)?|[^#"'\n:]*: *)(?=[\u00a0\u2007\u202f])/m.exec(text);
  if (!found) return undefined;
  const offset = found.index + found[0].length;
  const line = text.slice(0, offset).split('\n').length;
  return { offset, message: `Line ${line} has a no-break space where YAML needs an ordinary one. Type it again.` };
}

/** For a file of Assayer's own, where a repeated key or a cycle is a mistake; `lenient` for one of another tool. */
export function parseYaml(saved: string, { lenient = false } = {}): unknown {
  const text = withLineFeeds(saved);
  const document = parseDocument(text, { merge: true, uniqueKeys: !lenient, logLevel: 'error' });
  const [syntax] = document.errors;
  const oddSpace = (syntax || !lenient) && oddSpaceIn(text);
  if (oddSpace) throw new Error(oddSpace.message);
  if (syntax) throw syntax;
  expandAliases(document, lenient ? 'cut' : 'refuse');
  return document.toJS();
}
