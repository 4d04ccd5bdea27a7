// Bytes to IR for one file. The same code runs in a worker and, for small scans, in the main thread.
import { messageOf } from '../../platform/errors.ts';
import { packageFile } from '../../platform/package-files.ts';
import { readConfig } from '../checks/config-files.ts';
import { shapedSecrets } from '../checks/secret-text.ts';
import { mentionsSecret } from '../checks/words.ts';
import { FileLimitError } from '../ir/file-limit.ts';
import { lowerFile } from '../languages/lower-file.ts';
import { languageOf } from '../languages/registry.ts';
import { operationsIn } from '../routes/openapi-operations.ts';
import { bundleKind, looksBinary } from './file-kinds.ts';
import { type Lowered, packLowered } from './lowered.ts';
import { BROKEN_DESCRIPTION, gapReason, internalError, reason, unsupported } from './skip-reasons.ts';
import { decodeSource, lineAt } from './source-tree.ts';

export interface SourceFile {
  path: string;
  bytes: Uint8Array;
  forced: boolean;
  /** To be read as keys and values, not as code. */
  isConfig?: boolean;
}

/**
 * Gives a packed `Lowered`. Throws when the failure
 * belongs to the thread rather than the file: its stack ran out, or its WebAssembly instance is broken.
 */
export async function lowerSource(file: SourceFile): Promise<Uint8Array> {
  return packLowered(await (file.isConfig ? readEntries(file) : lower(file)));
}

async function readEntries({ path, bytes }: SourceFile): Promise<Lowered> {
  const text = decodeSource(bytes);
  const { entries, aliasFault } = (await readConfig(path, text)) ?? {};
  const message = entries
    ? aliasFault && `${aliasFault} No routes or framework settings were read from it.`
    : 'Nested too deeply for its keys to be read.';
  const operations = await operationsIn(path, text);
  return {
    ir: null,
    reason: message ? { code: 'too_deep', message } : operations ? null : BROKEN_DESCRIPTION,
    lines: lineAt(text, text.trimEnd().length),
    secretEntries: entries?.filter(({ key }) => mentionsSecret(key)),
    entries: JSON.stringify(entries ?? []),
    shaped: shapedSecrets(text),
    operations: operations ?? [],
  };
}

async function lower({ path, bytes, forced }: SourceFile): Promise<Lowered> {
  const text = decodeSource(bytes);
  if (looksBinary(text)) return { ir: null, reason: reason('binary'), lines: 0 };
  const lines = text === '' ? 0 : lineAt(text, text.length - 1);
  const language = languageOf(path, text);
  if (!language) return { ir: null, reason: unsupported('this kind of file'), lines };
  const bundle = forced ? null : bundleKind(path, text);
  if (bundle) return { ir: null, reason: reason(bundle), lines };
  try {
    const ir = await lowerFile(language, path, text, packageFile('dist/grammars'));
    const [gap] = ir.gaps;
    return {
      ir,
      reason: gap ? gapReason(gap.code, lineAt(text, gap.offset)) : null,
      lines,
      shaped: shapedSecrets(text),
    };
  } catch (error) {
    if (error instanceof FileLimitError) return { ir: null, reason: reason('parse_limit'), lines };
    if (error instanceof Error && (error.name === 'RuntimeError' || error instanceof RangeError || 'syscall' in error))
      throw error;
    return { ir: null, reason: internalError(messageOf(error)), lines };
  }
}
