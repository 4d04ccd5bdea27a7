// How a file spells the names that the linker resolves. Classes, functions, constants and variables do not
// share a namespace in PHP, so each name carries its kind: `class App\User`, `function App\f`, `const X`.
import { NO_NODE, type SyntaxTree } from '../syntax-tree.ts';

export type SymbolKind = 'class' | 'function' | 'const';

/** The library object whose members are PHP's functions, constants and superglobals. */
export const CORE = 'php';
/** Namespaces of other files' variables: those that a script starts with, that it includes, and that are global. */
export const Outside = { script: '<script>', included: '<included>', global: '<global>' } as const;
/** The key of a file's module object that holds what its top level returns. */
export const RETURNED = '<returned>';
/** The key of the arrays that a file's functions have turned into variables before an `include`. */
export const EXTRACTED = '$<extracted>';
/** A file whose top level reads the request, or includes a file and writes output, shares this key. */
export const SERVES = '<serves>';
/** Keys of a function that runs the file, and of the same function when a request can start there. */
export const RUN = '<run>';
export const PAGE = '<page>';
/** The import specifier of the file itself. */
export const ITSELF = '<itself>';
/** The import specifier of one object that all files share, where they keep what they put in `$_SESSION`. */
export const SESSION = '$_SESSION';
/** Stands for an unknown part of an included path, or for any namespace before a class name. */
export const WILDCARD = '*';

/** The key under which a file shares a symbol. Only constants are case-sensitive. */
export function sharedKey(kind: SymbolKind, qualified: string): string {
  return `${kind} ${kind === 'const' ? qualified : qualified.toLowerCase()}`;
}

export function lastName(qualified: string): string {
  return qualified.slice(qualified.lastIndexOf('\\') + 1);
}

/** One namespace of a file, with its `use` declarations. */
export class Namespace {
  readonly name: string;
  private readonly aliases = new Map<string, string>();

  constructor(name: string) {
    this.name = name;
  }

  use(tree: SyntaxTree, declaration: number): void {
    const group = tree.field(declaration, 'body');
    const prefix = group === NO_NODE ? '' : `${tree.text(tree.childOfType(declaration, 'namespace_name'))}\\`;
    let kind = tree.text(tree.field(declaration, 'type'));
    for (const clause of tree.children(group === NO_NODE ? declaration : group)) {
      const own = tree.text(tree.field(clause, 'type'));
      if (group === NO_NODE) kind ||= own;
      const target = (prefix + tree.text(tree.firstChild(clause))).replace(/^\\/, '');
      const alias = tree.text(tree.field(clause, 'alias')) || lastName(target);
      this.aliases.set(`${own || kind || 'class'} ${alias}`.toLowerCase(), target);
    }
  }

  declared(name: string): string {
    return this.name ? `${this.name}\\${name}` : name;
  }

  qualify(kind: SymbolKind, written: string): string {
    if (written.startsWith('\\')) return written.slice(1);
    const [first = '', ...rest] = written.split('\\');
    if (rest.length > 0 && first.toLowerCase() === 'namespace') return this.declared(rest.join('\\'));
    const alias = this.aliases.get(`${rest.length > 0 ? 'class' : kind} ${first}`.toLowerCase());
    return alias ? [alias, ...rest].join('\\') : this.declared(written);
  }
}
