// The lines of a script that set an output or a variable for later steps.
import type { Text } from './documents.ts';

export interface FileWrite {
  file: 'OUTPUT' | 'ENV';
  name: string;
  /** One of the lines between `name<<END` and `END`. */
  continues: boolean;
}

const REDIRECT = /(?:>>|tee +(?:-a|--append)) *["']?\$(?:env:|\{)?GITHUB_(OUTPUT|ENV)\b/;
const SETTING = /^(?:(?:echo|printf) +(?:-\w+ +)?)?["']?([\w-]+)["']?(=|<<)/;

/** The file that each line's output goes to: by its own redirection, or by that of the `{ … }` around it. */
function destinations(lines: Text[]): (FileWrite['file'] | undefined)[] {
  let group: string | undefined;
  const reversed = lines.toReversed().map(({ value }) => {
    const own = REDIRECT.exec(value)?.[1];
    if (value.startsWith('}')) group = own;
    if (value === '{') group = undefined;
    return (own ?? (/^(?:echo|printf) /.test(value) ? group : undefined)) as FileWrite['file'] | undefined;
  });
  return reversed.reverse();
}

export function fileWrites(lines: Text[]): Map<Text, FileWrite> {
  const files = destinations(lines);
  const writes = new Map<Text, FileWrite>();
  let open: string | undefined;
  for (const [index, line] of lines.entries()) {
    const old = /::set-(output|env) name=([\w-]+)::/.exec(line.value);
    if (old) writes.set(line, { file: old[1] === 'env' ? 'ENV' : 'OUTPUT', name: old[2] as string, continues: false });
    const file = files[index];
    if (!file) continue;
    const [, name, sign] = SETTING.exec(line.value.replace(/^.*(?:&&|\|\||;|\bthen) *(?=echo )/, '')) ?? [];
    if (name) open = sign === '<<' ? name : undefined;
    if (name ?? open) writes.set(line, { file, name: (name ?? open) as string, continues: open !== undefined });
  }
  return writes;
}
