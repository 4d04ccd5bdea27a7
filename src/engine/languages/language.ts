import type { At, Builder } from '../ir/builder.ts';
import type { Span } from '../ir/file.ts';
import type { Semantics } from '../ir/linking.ts';
import type { Rereading } from './respelling.ts';
import type { SyntaxTree } from './syntax-tree.ts';

/** A file that no grammar parses as it stands. */
export interface Template {
  /** The parts that are in another language, joined into one file of it. `origin` gives the template's offset. */
  code: { extension: string; text: string; origin(offset: number, isEnd?: boolean): number } | undefined;
  /** The first function of `code` is the one that renders the template. */
  startsWithEntry: boolean;
  comments: Span[];
  /** Lowers the other parts. */
  write(builder: Builder, place: (span: Span) => At): void;
}

export interface Templates {
  claims(path: string): boolean;
  /** The only language that can render a file of this name, if there is one. */
  hostOf(path: string): string | undefined;
  /** Whether a file of this name may be plain, and whether it is: it then holds nothing to analyse or to report. */
  mayBePlain(path: string): boolean;
  isPlain(path: string, text: string): boolean;
  read(path: string, text: string): Template;
}

export interface Language extends Semantics {
  /** Also the folder under `models/` whose models apply. */
  name: string;
  /** The grammar file under `dist/grammars` for each file extension, such as `.java`. */
  grammars: Record<string, string>;
  /** What the parser is given in place of the text, with the same offsets. */
  forParser?(text: string, extension: string): string;
  /** Tried in order when that has errors. */
  rereadings?(extension: string): Rereading[];
  /** In place of grammars. */
  templates?: Templates;
  /** Matches the paths of the files that linking reads, such as `tsconfig.json`. */
  manifests?: RegExp;
  /** A manifest that can put dependencies among the repo's own code, and the folders that it names, ending in `/`. */
  installs?: { manifest: string; folders(folder: string, text: string): string[] };
  /** Writes the file's top-level code, and all that it declares, through the builder. */
  lower(tree: SyntaxTree, builder: Builder, path: string): void;
}
