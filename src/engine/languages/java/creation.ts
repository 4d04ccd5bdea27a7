// `new`: objects and arrays.
import type { Value } from '../../ir/instructions.ts';
import { NO_NODE } from '../syntax-tree.ts';
import { lowerArguments } from './access.ts';
import type { Context } from './context.ts';
import { literalOf } from './literals.ts';
import { instanceOf, OUTER_INSTANCE } from './names.ts';
import { dottedName, hasModifier } from './outline.ts';
import { namedType, outerClassOf } from './types.ts';

/** The rows of `new T[n][m]` are kept apart up to this `n`. */
const SEPARATE_ROWS = 8;

function outerInstance(cx: Context, node: number, name: string): Value | undefined {
  const { tree } = cx;
  const [first = NO_NODE] = tree.allChildren(node);
  if (tree.isNamed(first)) return cx.expression(first);
  const outer = outerClassOf(cx, name);
  const declaration = outer?.nested.get(name) ?? NO_NODE;
  const isInner = tree.type(declaration) === 'class_declaration' && !hasModifier(tree, declaration, 'static');
  return outer && isInner ? instanceOf(cx, outer, node) : undefined;
}

export function lowerNewObject(cx: Context, node: number): Value {
  const { tree, b } = cx;
  const name = dottedName(tree, tree.field(node, 'type'));
  const outer = outerInstance(cx, node, name);
  const args = lowerArguments(cx, node);
  const type = tree.childOfType(node, 'class_body') === NO_NODE ? namedType(cx, name, node) : cx.localClass(node);
  const instance = b.construct(type, args, node);
  if (outer !== undefined) b.store(instance, OUTER_INSTANCE, outer, node);
  return instance;
}

export function lowerNewArray(cx: Context, node: number): Value {
  const { tree, b } = cx;
  const initialiser = tree.field(node, 'value');
  if (initialiser !== NO_NODE) return cx.expression(initialiser);
  const sizes = tree
    .fields(node, 'dimensions')
    .filter((dimension) => tree.type(dimension) === 'dimensions_expr')
    .map((dimension) => tree.children(dimension).at(-1) ?? NO_NODE);
  for (const size of sizes) cx.expression(size);

  const allocate = (innerDimensions: number): Value => {
    let array = b.list([], node);
    for (let level = 0; level < innerDimensions; level++) {
      const row = array;
      array = b.list([], node);
      b.storeIndex(array, b.unknown([], node), row, node);
    }
    return array;
  };
  const rows = literalOf(tree, sizes[0] ?? NO_NODE);
  if (sizes.length < 2 || typeof rows !== 'number' || rows > SEPARATE_ROWS) return allocate(sizes.length - 1);
  return b.list(
    Array.from({ length: rows }, () => allocate(sizes.length - 2)),
    node,
  );
}
