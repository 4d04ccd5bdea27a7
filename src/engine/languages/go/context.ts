import type { Builder, Variable } from '../../ir/builder.ts';
import type { Value } from '../../ir/instructions.ts';
import type { SyntaxTree } from '../syntax-tree.ts';

/** What a declaration shows of a variable. A `struct` is held by value; a `reference` is any other object. */
export type Holding = 'struct' | 'reference' | 'channel';

/** The function being lowered. */
export interface Frame {
  /** The type node of each result. */
  resultTypes: number[];
  /** Named results, or stand-ins for them when deferred calls run after a return. */
  results: Variable[];
  /** Present when returns must pass through deferred calls. */
  deferred: (() => void)[] | undefined;
}

/** The state of one file's lowering. Syntax families reach each other through its functions. */
export interface Context {
  tree: SyntaxTree;
  b: Builder;
  /** The underlying type node of each type that the file declares. */
  types: Map<string, number>;
  holdings: Map<Variable, Holding>;
  frame: Frame;
  iota: number;
  writesThroughPointers: boolean;
  expression(node: number): Value;
  statement(node: number): void;
  /** Lowers the statements of a block or case, in the current scope. */
  statements(owner: number): void;
}

export function identifier({ b, tree }: Context, node: number): Value {
  const name = tree.text(node);
  const variable = b.lookup(name);
  return variable ? b.read(variable, node) : b.name(name, node);
}

export function variableAt({ b, tree }: Context, node: number): Variable | undefined {
  return tree.type(node) === 'identifier' ? b.lookup(tree.text(node)) : undefined;
}

export function holdingOf(cx: Context, node: number): Holding | undefined {
  const variable = variableAt(cx, node);
  return variable && cx.holdings.get(variable);
}

export function unwrap({ tree }: Context, node: number): number {
  let inner = node;
  while (['parenthesized_expression', 'parenthesized_type', 'literal_element'].includes(tree.type(inner))) {
    inner = tree.firstChild(inner);
  }
  return inner;
}
