// The state of lowering one file. The syntax families reach each other through it, so they form no import cycle.
import type { Builder, Variable } from '../../ir/builder.ts';
import type { Value } from '../../ir/instructions.ts';
import type { SyntaxTree } from '../syntax-tree.ts';
import type { Survey } from './survey.ts';

export type Node = number;

export interface Context {
  readonly tree: SyntaxTree;
  readonly b: Builder;
  readonly survey: Survey;
  /** Names that are worked out again at each use, as imports are, instead of being stored. */
  readonly computed: Map<Variable, (at: Node) => Value>;
  /** The names under which a variable is exported. Each assignment to it updates them. */
  readonly exported: Map<Variable, string[]>;
  /** Properties of the global object that this file sets. */
  readonly globals: Map<string, Variable>;
  /** Variables that hold a written-out list of objects, with a variable for each row. */
  readonly tables: Map<Variable, Variable[]>;
  /** The object of the TypeScript namespace being lowered, which takes its exports. */
  namespace: Variable | undefined;
  expression(node: Node): Value;
  /** Declares and lowers statements in the current scope. */
  statements(nodes: Node[]): void;
}
