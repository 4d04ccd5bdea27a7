// Composite literals: structs, slices, arrays and maps.
import { NONE, type Value } from '../../ir/instructions.ts';
import { NO_NODE } from '../syntax-tree.ts';
import { type Context, unwrap } from './context.ts';
import { literalKey } from './literals.ts';
import { fieldsOf, isSequence, lowerType, type StructField, typeName, underlying } from './types.ts';

/** The method that fills a value from a literal without keys, when its type is declared in another file. */
export const POSITIONAL = '<positional>';

export function storeField(
  cx: Context,
  target: Value,
  field: Pick<StructField, 'name' | 'embedded'>,
  value: Value,
  at: number,
): void {
  // The fields of an embedded struct are also fields of the outer one.
  if (field.embedded) cx.b.spread(target, value, at);
  cx.b.store(target, field.name, value, at);
}

function allocate(cx: Context, type: number, base: number, keyed: boolean, at: number): Value {
  const { b, tree } = cx;
  const named = ['type_identifier', 'qualified_type', 'generic_type'].includes(tree.type(type));
  const typeValue = lowerType(cx, type);
  const isList = isSequence(tree.type(base)) || (type === NO_NODE && !keyed);
  if (named && !isList && typeValue !== NONE) return b.construct(typeValue, [], at);
  return b.typed(isList ? b.list([], at) : b.object(at), typeValue, at);
}

function isLiteralOf(cx: Context, node: number, name: string): boolean {
  const { tree } = cx;
  const literal = tree.type(node) === 'unary_expression' ? tree.field(node, 'operand') : node;
  return tree.type(literal) === 'composite_literal' && typeName(cx, tree.field(literal, 'type')) === name;
}

export function compositeLiteral(cx: Context, typeNode: number, body: number, at: number): Value {
  const { b, tree } = cx;
  const type = tree.type(typeNode) === 'pointer_type' ? tree.firstChild(typeNode) : typeNode;
  const base = underlying(cx, type);
  const isMap = tree.type(base) === 'map_type';
  const isList = isSequence(tree.type(base));
  const elementType = tree.field(base, isMap ? 'value' : 'element');
  const fields = fieldsOf(cx, base);
  const embedded = new Set(fields.filter((field) => field.embedded).map(({ name }) => name));
  const elements = tree.children(body);
  const element = (node: number): Value =>
    tree.type(node) === 'literal_value'
      ? b.descend(node, () => compositeLiteral(cx, elementType, node, node))
      : cx.expression(node);

  const target = allocate(cx, type, base, tree.type(elements[0] ?? NO_NODE) === 'keyed_element', at);
  const positional: Value[] = [];
  elements.forEach((node, index) => {
    if (tree.type(node) !== 'keyed_element') {
      const value = element(unwrap(cx, node));
      const field = fields[index];
      if (field) storeField(cx, target, field, value, node);
      else if (isList || type === NO_NODE) b.append(target, value, node);
      else positional.push(value);
      return;
    }
    const key = unwrap(cx, tree.field(node, 'key'));
    const valueNode = unwrap(cx, tree.field(node, 'value'));
    const value = element(valueNode);
    const literal = literalKey(tree, key);
    if (literal !== undefined) b.store(target, literal, value, node);
    else if (isMap || isList || tree.type(key) !== 'identifier') b.storeIndex(target, element(key), value, node);
    else {
      const name = tree.text(key);
      const isEmbedded = fields.length > 0 ? embedded.has(name) : isLiteralOf(cx, valueNode, name);
      storeField(cx, target, { name, embedded: isEmbedded }, value, node);
    }
  });
  if (positional.length > 0) b.invoke(target, POSITIONAL, positional, at);
  return target;
}
