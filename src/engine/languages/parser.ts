// Text to SyntaxTree, through tree-sitter's WebAssembly build.
import { Language, Parser, type Tree } from 'web-tree-sitter';
import { FileLimitError } from '../ir/file-limit.ts';
import { flatten, type Grammar } from './flatten.ts';
import { blankNumberTables } from './number-tables.ts';
import type { SyntaxTree } from './syntax-tree.ts';

export interface SyntaxParser {
  /** Broken syntax gives a tree with errors. Throws FileLimitError when parsing is far from linear, or the tree too large. */
  parse(text: string, forParser?: string): SyntaxTree;
}

// Budgets count work and never time, so a file is refused on every machine or on none.
const READ_CHUNK = 1024;
const BASE_READS = 20_000;
const READS_PER_CHUNK = 40;
/** The parser reports progress once in a hundred operations. */
const BASE_PROGRESS_REPORTS = 5_000;
const PROGRESS_REPORTS_PER_CHUNK = 200;
/** Bounds the parser's memory. Five megabytes of ordinary code take 32,000, and of minified code 67,000. */
const MAX_PROGRESS_REPORTS = 80_000;

const COMMENT_TYPES = new Set(['comment', 'line_comment', 'block_comment', 'html_comment']);

interface Runtime {
  /** Replaced whenever the memory grows. */
  HEAP_DATA_VIEW: DataView;
}

let runtime: Promise<Runtime> | undefined;
const parsers = new Map<string, Promise<SyntaxParser>>();

/** Loads a grammar, once for each thread. */
export async function loadParser(wasmPath: string): Promise<SyntaxParser> {
  const parser = parsers.get(wasmPath) ?? createParser(wasmPath);
  parsers.set(wasmPath, parser);
  return parser;
}

async function startRuntime(): Promise<Runtime> {
  // Emscripten puts its exports on the options object that it is given.
  const module = {};
  await Parser.init(module);
  return module as Runtime;
}

async function createParser(wasmPath: string): Promise<SyntaxParser> {
  runtime ??= startRuntime();
  const module = await runtime;
  const language = await Language.load(wasmPath);
  const parser = new Parser().setLanguage(language);
  const grammar = describeGrammar(language);
  return {
    parse(text, forParser = text) {
      const tree = parseWithinBudget(parser, blankNumberTables(forParser));
      try {
        const { id: root, descendantCount: nodeCount } = tree.rootNode;
        return flatten({ memory: module.HEAP_DATA_VIEW, root, nodeCount }, grammar, text);
      } finally {
        tree.delete();
      }
    },
  };
}

function describeGrammar(language: Language): Grammar {
  // A property key is interned, so a `switch` on node types compares pointers instead of characters.
  const intern = (name: string): string => Object.keys({ [name]: true })[0] ?? name;
  const types = [...Array.from(language.types, (name) => intern(name ?? '')), 'ERROR'];
  const named = types.map((_, id) => id === types.length - 1 || language.nodeTypeIsNamed(id));
  return {
    address: (language as unknown as [number])[0],
    types,
    named,
    isComment: types.map((name, id) => named[id] === true && COMMENT_TYPES.has(name)),
    fieldIds: new Map(language.fields.flatMap((name, id) => (name ? [[intern(name), id] as const] : []))),
  };
}

function parseWithinBudget(parser: Parser, text: string): Tree {
  const chunks = Math.ceil(text.length / READ_CHUNK);
  let reads = BASE_READS + chunks * READS_PER_CHUNK;
  let reports = Math.min(BASE_PROGRESS_REPORTS + chunks * PROGRESS_REPORTS_PER_CHUNK, MAX_PROGRESS_REPORTS);
  // Reads are counted too: a scanner that looks far ahead again and again reports no progress.
  const read = (offset: number): string => (--reads < 0 ? '' : text.slice(offset, offset + READ_CHUNK));
  const tree = parser.parse(read, null, { progressCallback: () => --reports < 0 || reads < 0 });
  if (tree && reads >= 0) return tree;
  tree?.delete();
  // Without a reset, the next parse would resume this one.
  parser.reset();
  throw new FileLimitError();
}
