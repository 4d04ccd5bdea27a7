import type { Builder } from '../ir/builder.ts';
import type { Semantics } from '../ir/linking.ts';
import type { SyntaxTree } from './syntax-tree.ts';

export interface Language extends Semantics {
  /** Also the folder under `models/` whose models apply. */
  name: string;
  /** The grammar file under `dist/grammars` for each file extension, such as `.java`. */
  grammars: Record<string, string>;
  /** Matches the paths of the files that linking reads, such as `tsconfig.json`. */
  manifests?: RegExp;
  /** Writes the file's top-level code, and all that it declares, through the builder. */
  lower(tree: SyntaxTree, builder: Builder, path: string): void;
}
