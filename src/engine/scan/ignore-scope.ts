// What is left out below one folder: by its ignore files, by what git tracks, and by the base of a change.
import {
  extendIgnoreRules,
  type IgnoreRules,
  type IgnoreVerdict,
  ignoreVerdict,
  noIgnoreRules,
} from './ignore-rules.ts';
import type { Base } from './options.ts';
import type { Tracked } from './tracked.ts';

interface Tree {
  tracked: Tracked;
  baseIgnoreFiles: Map<string, string> | undefined;
  readAtBase: Set<string>;
  skippedAtBase: Set<string>;
}

export class Scope {
  private readonly tree: Tree;
  private readonly rules: IgnoreRules;
  private readonly baseRules: IgnoreRules | undefined;

  private constructor(tree: Tree, rules: IgnoreRules, baseRules: IgnoreRules | undefined) {
    this.tree = tree;
    this.rules = rules;
    this.baseRules = baseRules;
  }

  static atRoot(read: (path: string) => string, tracked: Tracked, base: Base | undefined): Scope {
    const excluded = extendIgnoreRules(noIgnoreRules(), '', read('.git/info/exclude'), '');
    const paths = (isSkipped: boolean): Set<string> =>
      new Set(
        base?.files.flatMap(({ path, status, role }) =>
          (status === 'skipped') === isSkipped && role !== 'test' ? path : [],
        ),
      );
    const tree = { tracked, baseIgnoreFiles: base?.ignoreFiles, readAtBase: paths(false), skippedAtBase: paths(true) };
    return new Scope(tree, excluded, base && excluded);
  }

  /** `folder` is '' or ends in `/`, and `read` gives the text of a file in it. */
  enter(folder: string, read: (name: string) => string): Scope {
    const extend = (rules: IgnoreRules, textOf: (name: string) => string): IgnoreRules =>
      extendIgnoreRules(rules, folder, textOf('.gitignore'), textOf('.assayerignore'));
    const atBase = (name: string): string => this.tree.baseIgnoreFiles?.get(folder + name) ?? '';
    return new Scope(this.tree, extend(this.rules, read), this.baseRules && extend(this.baseRules, atBase));
  }

  /** Against a base, a path is left out only if both sets of rules say so. */
  verdict(path: string): IgnoreVerdict {
    const isTracked = this.tree.tracked.has(path);
    const now = ignoreVerdict(this.rules, path, isTracked);
    if (!this.baseRules || now === 'forced') return now;
    const before = ignoreVerdict(this.baseRules, path, isTracked);
    return before === null || before === 'forced' ? before : now;
  }

  /** A tracked folder or file that the base did not skip. Nothing that a change puts in it makes it third-party code. */
  isOwnCode(path: string): boolean {
    return this.baseRules !== undefined && this.tree.tracked.has(path) && !this.tree.skippedAtBase.has(path);
  }

  /** No change makes such a file pass for a bundle. */
  wasReadAtBase(path: string): boolean {
    return this.tree.readAtBase.has(path);
  }
}
