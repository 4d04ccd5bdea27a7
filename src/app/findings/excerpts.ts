import type { FindingSource } from '../../contract/finding.ts';
import { toStars } from '../../engine/scan/mask-code.ts';
import { redactRegions, redactSource } from '../../platform/source-secrets.ts';
import { decodeText } from '../../platform/text.ts';
import { readSecretPlaces, readSource, type SecretPlace } from '../../store/sources.ts';

const CONTEXT_LINES = 4;
const MAX_LINE_LENGTH = 500;

interface WantedFile {
  path: string;
  sha256: string;
  /** The lines to show, each with its context. */
  lines: number[];
}

export interface ExcerptJob {
  folder: string;
  files: WantedFile[];
}

async function maskedExcerpt(text: string, file: WantedFile, secrets: SecretPlace[]): Promise<Record<number, string>> {
  const original = text.split(/\r\n?|\n/);
  const redacted = (await redactSource(redactRegions(original.join('\n'), secrets))).split('\n');
  const excerpt: Record<number, string> = {};
  // A match across lines has joined them; no line could then be trusted to carry its own number.
  if (redacted.length !== original.length) return excerpt;
  const lastLine = original.at(-1) === '' ? original.length - 1 : original.length;
  for (const wanted of file.lines) {
    for (let line = Math.max(1, wanted - CONTEXT_LINES); line <= Math.min(lastLine, wanted + CONTEXT_LINES); line++) {
      const masked = toStars(original[line - 1] ?? '', redacted[line - 1] ?? '');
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
    const secrets = await readSecretPlaces(folder, file.sha256);
    if (bytes) source.files.push({ path: file.path, lines: await maskedExcerpt(decodeText(bytes), file, secrets) });
  }
  return source;
}
