import { extname, join } from 'node:path';
import { Builder } from '../ir/builder.ts';
import type { FileIR } from '../ir/file.ts';
import type { Language } from './language.ts';
import { loadParser, type SyntaxParser } from './parser.ts';

const parsers = new Map<string, Promise<SyntaxParser>>();

/** Parses one file and lowers it to IR. Throws when the parse passes its budget. */
export async function lowerFile(language: Language, path: string, text: string, grammarDir: string): Promise<FileIR> {
  const grammar = join(grammarDir, language.grammars[extname(path).toLowerCase()] ?? '');
  const parser = parsers.get(grammar) ?? loadParser(grammar);
  parsers.set(grammar, parser);
  const tree = (await parser).parse(text);
  const builder = new Builder(tree, tree.root);
  if (tree.errorCount > 0) builder.gaps.push({ code: 'syntax_error', offset: tree.firstErrorOffset });
  language.lower(tree, builder, path);
  return builder.finish(path, language.name, tree.comments);
}
