// Where a command's result goes, and in which format.
import { accessSync, constants, existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, extname } from 'node:path';
import type { TextOptions } from '../formats/report-text.ts';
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

/** Fails before the work rather than after it. */
export function checkOutput({ output }: OutputFlags): void {
  if (output === undefined) return;
  try {
    if (statSync(output, { throwIfNoEntry: false })?.isDirectory()) throw new Error('it is a folder');
    mkdirSync(dirname(output), { recursive: true });
    accessSync(existsSync(output) ? output : dirname(output), constants.W_OK);
  } catch (error) {
    throw new Error(`Cannot write ${output}: ${codeOf(error) ?? messageOf(error)}.`);
  }
}

export function writeOutput({ output }: OutputFlags, text: string): void {
  if (output === undefined) process.stdout.write(text);
  else writeFileSync(output, text);
}
