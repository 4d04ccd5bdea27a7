// go.mod, which since Go 1.17 lists every module that the build needs, though not which needs which.
// An older one leaves indirect modules to go.sum.
import semver from 'semver';
import { Unreadable } from '../../report/part.ts';
import type { Entry, Listing, Root, Source } from '../listing.ts';

interface Directive {
  verb: string;
  words: string[];
  line: number;
  isIndirect: boolean;
}

function directivesOf(text: string): Directive[] {
  const directives: Directive[] = [];
  let block: string | undefined;
  for (const [index, line] of text.split('\n').entries()) {
    const [code = '', comment = ''] = line.split('//');
    const words: string[] = code.match(/=>|[()]|[^\s()"`]+/g) ?? [];
    if (words[0] === ')') block = undefined;
    else if (words[1] === '(') block = words[2] === ')' ? undefined : words[0];
    else if (words.length > 0) {
      const verb = block ?? (words.shift() as string);
      directives.push({ verb, words, line: index + 1, isIndirect: /^\s*indirect\b/.test(comment) });
    }
  }
  if (block) throw new Unreadable(`it ends inside a block`);
  if (!directives.some(({ verb }) => verb === 'module')) throw new Unreadable('it names no module');
  return directives;
}

/** The highest version of each module whose code go.sum vouches for. Go builds with the highest that is required. */
function summedModules(text: string): Map<string, { version: string; line: number }> {
  const modules = new Map<string, { version: string; line: number }>();
  for (const [index, line] of text.split('\n').entries()) {
    const [name = '', version = ''] = line.trim().split(/\s+/);
    const known = modules.get(name);
    // A line for `VERSION/go.mod` is for a version that Go only looked at.
    if (semver.valid(version) && (!known || semver.gt(version, known.version)))
      modules.set(name, { version, line: index + 1 });
  }
  return modules;
}

export function readGoMod({ text, folder, read }: Source): Listing {
  const directives = directivesOf(text);
  const all = (wanted: string): Directive[] => directives.filter(({ verb }) => verb === wanted);
  const replacements = new Map(
    all('replace').map(({ words, line }): [string, Entry] => {
      const arrow = words.indexOf('=>');
      // Without a version it is a folder.
      const [name = '', version = null] = words.slice(arrow + 1);
      return [words.slice(0, arrow).join(' '), { name, version, line }];
    }),
  );
  const entries = new Map<string, Entry>();
  const roots: Root[] = [];
  for (const { words, line, isIndirect } of all('require')) {
    const [name = '', version = ''] = words;
    if (words.length !== 2) throw new Unreadable(`line ${line} is not a module and a version`);
    const key = `${name} ${version}`;
    const replacement = replacements.get(key) ?? replacements.get(name);
    entries.set(key, replacement ? { ...replacement, modules: [name] } : { name, version, line });
    if (!isIndirect) roots.push({ key, development: false });
  }
  const minor = Number(all('go')[0]?.words[0]?.split('.')[1] ?? 0);
  if (entries.size === 0 || minor >= 17) return { entries, roots };
  const path = `${folder}go.sum`;
  const sums = read(path);
  const named = new Set([...entries.values()].flatMap(({ name, modules = [] }) => [name, ...modules]));
  for (const [name, summed] of summedModules(sums ?? ''))
    if (!named.has(name)) entries.set(name, { name, ...summed, path });
  return { entries, roots, isDirectOnly: sums === undefined };
}
