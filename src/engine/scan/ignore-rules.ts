// .gitignore and .assayerignore files at any depth. Both use git's patterns; .assayerignore has the last word.
import ignore, { type Ignore } from 'ignore';

export type IgnoreVerdict = 'gitignored' | 'assayerignored' | 'forced' | null;

/** The rules in force in one folder. */
export interface IgnoreRules {
  git: Ignore;
  own: Ignore;
  both: Ignore;
}

const newMatcher = (): Ignore => ignore({ ignorecase: false, allowRelativePaths: true });

export function noIgnoreRules(): IgnoreRules {
  return { git: newMatcher(), own: newMatcher(), both: newMatcher() };
}

/** Adds the ignore files of `folder`, which is '' or ends in `/`. */
export function extendIgnoreRules(outer: IgnoreRules, folder: string, gitText: string, ownText: string): IgnoreRules {
  if (gitText === '' && ownText === '') return outer;
  const git = newMatcher()
    .add(outer.git)
    .add(fromRoot(folder, gitText.split('\n')));
  const own = newMatcher()
    .add(outer.own)
    .add(fromRoot(folder, ownText.split('\n').map(forgiveTyping)));
  return { git, own, both: newMatcher().add(git).add(own) };
}

/** `forced` is a path that a `!` line of .assayerignore asks for. A folder's path ends in `/`. */
export function ignoreVerdict(rules: IgnoreRules, path: string, isTracked: boolean): IgnoreVerdict {
  const name = path.normalize();
  const own = rules.own.test(name);
  // As in git, .gitignore has no say over what is committed.
  if (isTracked ? own.ignored : rules.both.ignores(name)) return own.ignored ? 'assayerignored' : 'gitignored';
  return own.unignored ? 'forced' : null;
}

/** Whether a path fits these lines of an ignore file in the root. */
export function pathMatcher(lines: string[]): (path: string) => boolean {
  const matcher = newMatcher().add(fromRoot('', lines.map(forgiveTyping)));
  return (path) => matcher.ignores(path.normalize());
}

/** Indentation, `./src` and `src\gen` match nothing in git, and can mean only one thing here. */
function forgiveTyping(line: string): string {
  return line
    .replace(/^\s+|(?<![\\\s])\s+$/g, '')
    .replace(/\\(?=[\p{L}\p{N}_.]|$)/gu, '/')
    .replace(/^(!?)\.\//, '$1/');
}

/** Respells a folder's patterns from the root, so that one matcher settles precedence as git does. */
function fromRoot(folder: string, lines: string[]): string[] {
  const prefix = `/${folder.replace(/[\\*?[\]]/g, '\\$&')}`;
  return lines.flatMap((line) => {
    const negation = line.startsWith('!') ? '!' : '';
    const pattern = line.slice(negation.length);
    if (line.startsWith('#') || pattern.trim() === '' || pattern.trim() === '/') return [];
    if (folder === '') return [line.normalize()];
    const anchored = pattern.trimEnd().slice(0, -1).includes('/');
    return [`${negation}${prefix}${anchored ? pattern.replace(/^\//, '') : `**/${pattern}`}`.normalize()];
  });
}
