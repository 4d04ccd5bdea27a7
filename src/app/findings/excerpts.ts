import type { FindingSource } from '../../contract/finding.ts';
import { toStars } from '../../engine/scan/mask-code.ts';
import { redactSource } from '../../platform/source-secrets.ts';
import { decodeText } from '../../platform/text.ts';
import { readSource } from '../../store/sources.ts';

const CONTEXT_LINES = 4;
const MAX_LINE_LENGTH = 500;

interface WantedFile {
  path: string;
  sha256: string;
  /** The lines to show, each with its context. */
  lines: number[];
  /** Lines as findings quote them. A check may have masked a secret there that no general pattern knows. */
  maskedQuotes: { line: number; code: string }[];
}

export interface ExcerptJob {
  folder: string;
  files: WantedFile[];
}

/** The text under each run of stars in a quote, where the quote is of this very line. */
function secretsUnder(quote: string, line: string): string[] {
  const isOfLine = quote.split('').every((character, index) => character === '*' || character === line[index]);
  const runs = isOfLine ? [...quote.matchAll(/\*+/g)] : [];
  return runs.map(({ index, 0: stars }) => line.slice(index, index + stars.length)).filter((text) => /[^*]/.test(text));
}

async function maskedExcerpt(text: string, file: WantedFile): Promise<Record<number, string>> {
  const original = text.split(/\r\n?|\n/);
  const redacted = (await redactSource(original.join('\n'))).split('\n');
  const secrets = new Set(file.maskedQuotes.flatMap(({ line, code }) => secretsUnder(code, original[line - 1] ?? '')));
  const longestFirst = [...secrets].sort((a, b) => b.length - a.length);
  const excerpt: Record<number, string> = {};
  // A match across lines has joined them; no line could then be trusted to carry its own number.
  if (redacted.length !== original.length) return excerpt;
  const lastLine = original.at(-1) === '' ? original.length - 1 : original.length;
  for (const wanted of file.lines) {
    for (let line = Math.max(1, wanted - CONTEXT_LINES); line <= Math.min(lastLine, wanted + CONTEXT_LINES); line++) {
      const starred = toStars(original[line - 1] ?? '', redacted[line - 1] ?? '');
      const masked = longestFirst.reduce(
        (shown, secret) => shown.replaceAll(secret, '*'.repeat(secret.length)),
        starred,
      );
      excerpt[line] = masked.length > MAX_LINE_LENGTH ? `${masked.slice(0, MAX_LINE_LENGTH)}…` : masked;
    }
  }
  return excerpt;
}

/** Each file is masked whole before it is cut, since a secret may start above the lines that are shown. */
export async function excerptsOf({ folder, files }: ExcerptJob): Promise<FindingSource> {
  const source: FindingSource = { files: [] };
  for (const file of files) {
    const bytes = await readSource(folder, file.sha256);
    if (bytes) source.files.push({ path: file.path, lines: await maskedExcerpt(decodeText(bytes), file) });
  }
  return source;
}
