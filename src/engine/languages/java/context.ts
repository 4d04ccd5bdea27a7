// The state of lowering one file. The syntax families call each other through it.
import type { Builder, Variable } from '../../ir/builder.ts';
import type { Value } from '../../ir/instructions.ts';
import type { SyntaxTree } from '../syntax-tree.ts';
import type { Imports } from './imports.ts';
import type { ClassOutline } from './outline.ts';

export interface Context {
  readonly tree: SyntaxTree;
  readonly b: Builder;
  readonly imports: Imports;
  /** The class whose members are being lowered. */
  owner: ClassOutline | undefined;
  /** Type parameters in scope, each with the node of its bound. */
  typeParameters: ReadonlyMap<string, number>;
  /** The switch expression that `yield` leaves. */
  yieldTo: { label: string; result: Variable } | undefined;
  expression(node: number): Value;
  statement(node: number): void;
  /** Lowers a local or anonymous class, and gives the class. */
  localClass(node: number): Value;
}
