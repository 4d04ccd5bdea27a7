// Where a command's result goes, and in which format.
import { accessSync, constants, mkdirSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { dirname, extname } from 'node:path';
import { holdsOwnWork } from '../app/reports/output-file.ts';
import type { TextOptions } from '../formats/report-text.ts';
import { writeFileAtomic } from '../platform/atomic-file.ts';
import { codeOf, messageOf } from '../platform/errors.ts';
import type { Format, OutputFlags } from './flags.ts';

const FORMAT_BY_EXTENSION: Record<string, Format> = { '.json': 'json', '.sarif': 'sarif', '.md': 'markdown' };
const MAX_WIDTH = 120;

export function formatOf({ format, output = '' }: OutputFlags): Format {
  if (format) return format;
  return /\.sarif\.json$/i.test(output) ? 'sarif' : (FORMAT_BY_EXTENSION[extname(output).toLowerCase()] ?? 'text');
}

export function textOptions({ output, verbose = false }: OutputFlags): TextOptions {
  const onTerminal = output === undefined && process.stdout.isTTY === true;
  const forced = output === undefined && !['', '0', 'false'].includes(process.env.FORCE_COLOR ?? '');
  return {
    color: onTerminal ? process.stdout.hasColors() : forced,
    width: Math.min((onTerminal && process.stdout.columns) || MAX_WIDTH, MAX_WIDTH),
    verbose,
  };
}

/** Fails before the work rather than after it. A file with something in it is replaced only if `mayReplace` it. */
export function checkOutput({ output }: OutputFlags, mayReplace = (file: string) => !holdsOwnWork(file)): void {
  if (output === undefined) return;
  try {
    const existing = statSync(output, { throwIfNoEntry: false });
    if (existing?.isDirectory()) throw new Error('it is a folder');
    if (existing?.isFile() && existing.size > 0 && !mayReplace(output))
      throw new Error('it holds code or settings, which would be lost. Name another file');
    mkdirSync(dirname(output), { recursive: true });
    if (existing) accessSync(output, constants.W_OK);
    if (!existing || existing.isFile()) accessSync(dirname(existing ? realpathSync(output) : output), constants.W_OK);
  } catch (error) {
    throw cannotWrite(output, error);
  }
}

function cannotWrite(output: string, error: unknown): Error {
  return new Error(`Cannot write ${output}: ${codeOf(error) ?? messageOf(error)}.`);
}

/** If it fails, as on a full disk, an earlier file stays whole. */
export async function writeOutput({ output }: OutputFlags, text: string): Promise<void> {
  if (output === undefined) return void process.stdout.write(text);
  try {
    const existing = statSync(output, { throwIfNoEntry: false });
    // A pipe or a device cannot be replaced.
    if (existing && !existing.isFile()) writeFileSync(output, text);
    else await writeFileAtomic(existing ? realpathSync(output) : output, text, existing?.mode ?? 0o666);
  } catch (error) {
    throw cannotWrite(output, error);
  }
}
