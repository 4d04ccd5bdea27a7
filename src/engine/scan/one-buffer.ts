// What an editor asks of one file's text, without an analysis.
import { languageOf } from '../languages/registry.ts';
import { commentStyleOf } from '../languages/templates/index.ts';
import { lowerSource } from './lower-source.ts';
import { type Lowered, unpackLowered } from './lowered.ts';

type Style = [opener: string, closer: string];

/** In code; among JSX's children; in the HTML of a PHP page. */
const CODE_STYLES: Style[] = [
  ['//', ''],
  ['#', ''],
  ['{/*', '*/}'],
  ['<?php /*', '*/ ?>'],
];
const TAKES_HASH = /\.(?:ya?ml|toml|env|properties|ini|cfg|conf|txt)$|(?:^|\/)\.(?:env\b[^/]*|npmrc|pypirc)$/i;

async function lowered(path: string, text: string): Promise<Lowered> {
  return unpackLowered(await lowerSource({ path, bytes: Buffer.from(text), forced: false }).catch(() => null));
}

/** False also for a file that is not code, or that a scan would skip. */
export async function hasSyntaxErrors(path: string, text: string): Promise<boolean> {
  return (await lowered(path, text)).reason?.code === 'syntax_error';
}

/** The line to put above `line` so that it is ignored. There is none where no comment may stand, as within a string. */
export async function ignoreCommentAbove(
  path: string,
  text: string,
  line: number,
  reason: string,
): Promise<string | undefined> {
  const lines = text.split(/\r\n?|\n/);
  if (lines[line - 2]?.endsWith('\\')) return undefined;
  const indent = /^[ \t]*/.exec(lines[line - 1] ?? '')?.[0];
  const written = ([opener, closer]: Style): string =>
    `${indent}${opener} assayer-ignore: ${reason} ${closer}`.trimEnd();
  const language = languageOf(path, text);
  if (!language) return TAKES_HASH.test(path) ? written(['#', '']) : undefined;

  const wasBroken = await hasSyntaxErrors(path, text);
  for (const style of language.templates ? [['//', ''] as Style, commentStyleOf(path, text)] : CODE_STYLES) {
    const comment = written(style);
    const at = [...lines.slice(0, line - 1), comment].join('\n').lastIndexOf(reason);
    const { ir, reason: fault } = await lowered(path, lines.toSpliced(line - 1, 0, comment).join('\n'));
    const isComment = ir?.comments.some(({ start, end }) => start <= at && at < end);
    if (isComment && (wasBroken || fault?.code !== 'syntax_error')) return comment;
  }
  return undefined;
}
