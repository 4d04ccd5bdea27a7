import { Builder } from '../ir/builder.ts';
import type { Positions } from '../ir/emitter.ts';
import type { FileIR, Span } from '../ir/file.ts';
import { TEMPLATE_ENTRY } from '../ir/templates.ts';
import type { Language, Template } from './language.ts';
import { parse } from './parse.ts';
import { languageOf } from './registry.ts';
import { extensionOf } from './shebang.ts';

/** Parses one file and lowers it to IR. Throws when the parse passes its budget. */
export async function lowerFile(language: Language, path: string, text: string, grammarDir: string): Promise<FileIR> {
  if (language.templates) return lowerTemplate(language, language.templates.read(path, text), path, grammarDir);
  const tree = await parse(language, extensionOf(path, text), text, grammarDir);
  const builder = new Builder(tree, tree.root);
  if (tree.errorCount > 0) builder.gaps.push({ code: 'syntax_error', offset: tree.firstErrorOffset });
  language.lower(tree, builder, path);
  return builder.finish(path, language.name, tree.comments);
}

/** A template with code in it joins that code's language, with every position still the template's own. */
async function lowerTemplate(own: Language, template: Template, path: string, grammarDir: string): Promise<FileIR> {
  const { code } = template;
  const host = code && languageOf(`code${code.extension}`);
  const tree = host && (await parse(host, code.extension, code.text, grammarDir));
  const original = ({ start, end }: Span): Span => {
    const from = code?.origin(start) ?? 0;
    return { start: from, end: Math.max(from, code?.origin(end, true) ?? 0) };
  };
  // Syntax nodes count up from 0, and the template's own places down from -2.
  const places: Span[] = [];
  const place = (span: Span): number => -1 - places.push(span);
  const spanOf = (at: number): Span =>
    places[-2 - at] ?? original({ start: tree?.start(at) ?? 0, end: tree?.end(at) ?? 0 });
  const positions: Positions = { start: (at) => spanOf(at).start, end: (at) => spanOf(at).end };
  const builder = new Builder(positions, place({ start: 0, end: 0 }));
  if (tree?.errorCount) builder.gaps.push({ code: 'syntax_error', offset: code?.origin(tree.firstErrorOffset) ?? 0 });
  template.write(builder, place);
  if (tree) host.lower(tree, builder, path);
  const found = [...template.comments, ...(tree?.comments ?? []).map(original)].sort((a, b) => a.start - b.start);
  // One kind of comment may stand inside another.
  const comments: Span[] = [];
  for (const comment of found) if (comment.start >= (comments.at(-1)?.end ?? 0)) comments.push(comment);
  const file = builder.finish(path, (host ?? own).name, comments);
  if (template.startsWithEntry && file.functions[1]) file.functions[1].name = TEMPLATE_ENTRY;
  return { ...file, isTemplate: true };
}
