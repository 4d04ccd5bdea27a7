// Valid code that the grammars read wrongly.
import type { Builder } from '../../ir/builder.ts';
import type { Value } from '../../ir/instructions.ts';
import { NO_NODE, type SyntaxTree } from '../syntax-tree.ts';
import type { Link } from './calls.ts';
import type { Context, Node } from './context.ts';

const SUFFIXES = new Set(['member_expression', 'subscript_expression', 'call_expression', 'non_null_expression']);
/** Each regrouping moves the left operand's nodes, so a long sum of such terms would take quadratic time. */
const MAX_MOVED_NODES = 2000;

function isOperator(tree: SyntaxTree, node: Node): boolean {
  const type = tree.type(node);
  return type === 'binary_expression' || type === 'unary_expression' || type === 'await_expression';
}

/** TypeScript's grammar reads `a + b!.c` as `(a + b)!.c`, and `!f<T>(x)` as `(!f)<T>(x)`. This mends the tree. */
export function regroupSuffixes(tree: SyntaxTree, b: Builder): void {
  const isSuffixed = (node: Node): boolean => tree.parent(node) === node - 1 && SUFFIXES.has(tree.type(node - 1));
  for (let node = 1, { size } = tree; node < size; node++) {
    if (!isOperator(tree, node) || !isSuffixed(node)) continue;
    let operand = node;
    while (operand !== NO_NODE && isOperator(tree, operand)) operand = tree.children(operand).at(-1) ?? NO_NODE;
    if (operand === NO_NODE || tree.after(operand) !== tree.after(node)) continue;
    if (operand - node > MAX_MOVED_NODES) {
      b.noteTooDeep(node);
      continue;
    }
    let top = node;
    while (isSuffixed(top)) top--;
    // Stored finding ids hash the text of `await f<T>(x)` with its `await`.
    tree.moveAround(top, node, operand, tree.start(tree.type(node) === 'await_expression' ? node : operand));
    node = top;
  }
}

/** JavaScript's grammar reads the `await` of `await (a).b()` and of `await [a].b()` as a variable. */
export function misreadAwaitLink({ tree, b, expression }: Context, node: Node): Link | undefined {
  if (tree.type(node + 1) !== 'identifier' || tree.text(node + 1) !== 'await') return undefined;
  const given = tree.children(node).at(-1) ?? NO_NODE;
  const isSeveral = tree.type(given) === 'arguments' || tree.type(given) === 'sequence_expression';
  const apply = (): Value => {
    const values = (isSeveral ? tree.children(given) : [given]).map(expression);
    return tree.type(node) === 'subscript_expression' ? b.list(values, node) : (values.at(-1) ?? b.unknown([], node));
  };
  return { left: NO_NODE, apply, awaitsChain: true };
}
