// Splits code into coloured pieces of plain text. Nothing here makes markup.
import Prism from 'prismjs/components/prism-core.js';
import 'prismjs/components/prism-clike.js';
import 'prismjs/components/prism-markup.js';
import 'prismjs/components/prism-markup-templating.js';
import 'prismjs/components/prism-javascript.js';
import 'prismjs/components/prism-typescript.js';
import 'prismjs/components/prism-java.js';
import 'prismjs/components/prism-python.js';
import 'prismjs/components/prism-go.js';
import 'prismjs/components/prism-php.js';

Prism.manual = true;

const LANGUAGES: [RegExp, string][] = [
  [/\.[cm]?jsx?$/i, 'javascript'],
  [/\.[cm]?tsx?$/i, 'typescript'],
  [/\.java$/i, 'java'],
  [/\.py$/i, 'python'],
  [/\.go$/i, 'go'],
  [/\.(php\d?|phtml|inc)$/i, 'php'],
  [/\.(html?|xml|jsp|ejs|vue)$/i, 'markup'],
];

export interface Piece {
  text: string;
  /** Such as `keyword`; empty for plain text. */
  type: string;
  isMarked: boolean;
}

function flatten(tokens: Prism.TokenStream, type = ''): Omit<Piece, 'isMarked'>[] {
  if (typeof tokens === 'string') return [{ text: tokens, type }];
  return Array.isArray(tokens) ? tokens.flatMap((token) => flatten(token, type)) : flatten(tokens.content, tokens.type);
}

/** One line by itself, as an excerpt may start inside a comment or a string. `marks` are offsets, the end excluded. */
export function piecesOf(line: string, path: string, marks: [start: number, end: number][]): Piece[] {
  const grammar = Prism.languages[LANGUAGES.find(([pattern]) => pattern.test(path))?.[1] ?? ''];
  const isInComment = /^\s*(\/\*|\*[\s/]|\*$)/.test(line);
  const tokens = isInComment
    ? [{ text: line, type: 'comment' }]
    : flatten(grammar ? Prism.tokenize(line, grammar) : line);
  const pieces: Piece[] = [];
  let start = 0;
  for (const { text, type } of tokens) {
    const end = start + text.length;
    const cuts = [...new Set([...marks.flat().filter((at) => at > start && at < end), end])].sort((a, b) => a - b);
    for (const cut of cuts) {
      pieces.push({
        text: line.slice(start, cut),
        type,
        isMarked: marks.some(([from, to]) => from <= start && start < to),
      });
      start = cut;
    }
  }
  return pieces;
}
