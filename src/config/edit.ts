import { mkdir, realpath } from 'node:fs/promises';
import { dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { parse, stringify } from 'smol-toml';
import { writeFileAtomic } from '../platform/atomic-file.ts';
import { readText } from '../platform/text.ts';
import { readConfigFile, validateConfig } from './load.ts';

/** By section and key. Undefined removes a key. */
export type ConfigChanges = Record<string, Record<string, string | undefined>>;

/** Changes some settings and keeps all others. The file is replaced atomically, with mode 0600. */
export async function editConfigFile(path: string, changes: ConfigChanges): Promise<void> {
  const before = await readConfigFile(path);
  validateConfig(before ?? {}, path);
  const wanted: Record<string, unknown> = { ...before };
  let text = before === null ? '' : await readText(path);
  for (const [section, values] of Object.entries(changes)) {
    wanted[section] = { ...(wanted[section] as object | undefined), ...values };
    for (const [key, value] of Object.entries(values)) text = editLine(text, section, key, value);
  }
  validateConfig(wanted, path);

  // Editing lines keeps the operator's comments, but does not follow dotted keys or inline tables.
  const plain = stringify(wanted);
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await writeFileAtomic(before === null ? path : await realpath(path), meansTheSame(text, plain) ? text : plain);
}

function editLine(text: string, section: string, key: string, value: string | undefined): string {
  const lines = text === '' ? [] : text.trimEnd().split(/\r\n?|\n/);
  let heading = lines.findIndex((line) => new RegExp(`^\\s*\\[\\s*${section}\\s*\\]`).test(line));
  if (heading < 0) heading = lines.push(...(lines.length > 0 ? [''] : []), `[${section}]`) - 1;
  const nextHeading = lines.findIndex((line, index) => index > heading && /^\s*\[/.test(line));
  const body = lines.slice(heading + 1, nextHeading < 0 ? undefined : nextHeading);

  const existing = body.findIndex((line) => new RegExp(`^\\s*${key}\\s*=`).test(line));
  const comment = /["'](\s+#.*)$/.exec(body[existing] ?? '')?.[1] ?? '';
  const written = value === undefined ? [] : [stringify({ [key]: value }).trimEnd() + comment];
  if (existing >= 0) lines.splice(heading + 1 + existing, 1, ...written);
  else lines.splice(heading + 2 + body.findLastIndex((line) => /^\s*[^#\s]/.test(line)), 0, ...written);
  return [...lines, ''].join(text.includes('\r\n') ? '\r\n' : '\n');
}

function meansTheSame(edited: string, plain: string): boolean {
  try {
    return isDeepStrictEqual(parse(edited), parse(plain));
  } catch {
    return false;
  }
}
