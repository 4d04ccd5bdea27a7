// Text to the best tree that its language can give. Few files have errors, so only those are parsed again.
import { join } from 'node:path';
import { FileLimitError } from '../ir/file-limit.ts';
import type { Language } from './language.ts';
import { loadParser } from './parser.ts';
import type { SyntaxTree } from './syntax-tree.ts';

const getsFurther = (tree: SyntaxTree, than: SyntaxTree): boolean =>
  tree.errorCount === 0 || tree.firstErrorOffset > than.firstErrorOffset;

/** Throws when the first parse passes its budget. */
export async function parse(
  language: Language,
  extension: string,
  text: string,
  grammarDir: string,
): Promise<SyntaxTree> {
  const own = language.grammars[extension] ?? '';
  const given = language.forParser?.(text, extension) ?? text;
  let best = (await loadParser(join(grammarDir, own))).parse(text, given);
  if (best.errorCount === 0) return best;
  for (const { grammar = own, respellings } of language.rereadings?.(extension) ?? []) {
    const respelt = respellings.reduce((current, respelling) => respelling(current), given);
    if (respelt === given && grammar === own) continue;
    try {
      const tree = (await loadParser(join(grammarDir, grammar))).parse(text, respelt);
      if (getsFurther(tree, best)) best = tree;
    } catch (error) {
      if (!(error instanceof FileLimitError)) throw error;
    }
    if (best.errorCount === 0) break;
  }
  return best;
}
