// Types as values, and the values that types start with. A pointer is the value that it points at.
import type { FieldInfo } from '../../ir/file.ts';
import { NONE, type Value } from '../../ir/instructions.ts';
import { NO_NODE } from '../syntax-tree.ts';
import { type Context, type Holding, identifier, unwrap } from './context.ts';

const NUMBER = /^(u?int(8|16|32|64)?|uintptr|float(32|64)|complex(64|128)|byte|rune)$/;

/** Struct tags whose validation leaves a string no room for an attack. */
const HARMLESS_RULE =
  /\b(binding|validate):"([^"|]{0,200},)?(oneof=|uuid|alpha(num)?[,"]|num(eric|ber)[,"]|hexadecimal[,"])/;

export function isNumber(name: string): boolean {
  return NUMBER.test(name) && !/^(byte|rune|uint8)$/.test(name);
}

export function isBasic(name: string): boolean {
  return name === 'string' || name === 'bool' || NUMBER.test(name);
}

export function isSequence(type: string): boolean {
  return type === 'slice_type' || type === 'array_type' || type === 'implicit_length_array_type';
}

export function lowerType(cx: Context, node: number): Value {
  return node === NO_NODE ? NONE : cx.b.descend(node, () => typeValue(cx, node));
}

function typeValue(cx: Context, node: number): Value {
  const { b, tree } = cx;
  const orUnknown = (inner: number): Value => {
    const type = lowerType(cx, inner);
    return type === NONE ? b.unknown([], node) : type;
  };
  if (isSequence(tree.type(node))) return b.generic(NONE, [orUnknown(tree.field(node, 'element'))], node);
  switch (tree.type(node)) {
    case 'type_identifier':
    case 'identifier':
      return tree.text(node) === 'any' ? NONE : identifier(cx, node);
    case 'qualified_type':
      return b.load(b.name(tree.text(tree.field(node, 'package')), node), tree.text(tree.field(node, 'name')), node);
    case 'selector_expression':
      return cx.expression(node);
    case 'pointer_type':
    case 'parenthesized_type':
    case 'type_elem':
      return lowerType(cx, tree.firstChild(node));
    case 'generic_type':
      return lowerType(cx, tree.field(node, 'type'));
    case 'struct_type': {
      const fields = typedFields(cx, node);
      return fields.length > 0 ? b.class({ name: '', methods: [], fields }, node) : NONE;
    }
    case 'map_type':
    case 'channel_type':
      return b.generic(NONE, [orUnknown(tree.field(node, 'value'))], node);
    default:
      return NONE;
  }
}

/** The last name of a type, which is also the name of the field that embeds it. */
export function typeName({ tree }: Context, node: number): string {
  return /\b\w+(?=\[|$)/.exec(tree.text(node))?.[0] ?? '';
}

/** What a type that this file declares stands for; any other type is itself. */
export function underlying(cx: Context, node: number): number {
  const { tree } = cx;
  const named = tree.type(node) === 'generic_type' ? tree.field(node, 'type') : node;
  return (tree.type(named) === 'type_identifier' ? cx.types.get(tree.text(named)) : undefined) ?? node;
}

export interface StructField {
  name: string;
  type: number;
  embedded: boolean;
  tag: string;
}

export function fieldsOf(cx: Context, struct: number): StructField[] {
  const { tree } = cx;
  if (tree.type(struct) !== 'struct_type') return [];
  return tree.children(tree.firstChild(struct)).flatMap((declaration): StructField[] => {
    const type = tree.field(declaration, 'type');
    const names = tree.fields(declaration, 'name');
    const tag = tree.text(tree.field(declaration, 'tag'));
    if (names.length === 0) return [{ name: typeName(cx, type), type, embedded: true, tag }];
    return names.map((name) => ({ name: tree.text(name), type, embedded: false, tag }));
  });
}

function taggedName(tag: string): string | undefined {
  const [name, ...others] = new Set(tag.match(/(?<=\b(?:json|form|query):")\w[\w-]*/g));
  return others.length === 0 ? name : undefined;
}

/** The struct's fields with their types as values. */
export function typedFields(cx: Context, struct: number): (StructField & Pick<FieldInfo, 'sentAs' | 'isUnsent'>)[] {
  // Names that share a type share its value, so that nested structs are lowered once.
  const types = new Map<number, Value>();
  return fieldsOf(cx, struct).map((field) => {
    const isValidated = HARMLESS_RULE.test(field.tag);
    const type =
      types.get(field.type) ?? (isValidated ? cx.b.name('<validated>', field.type) : lowerType(cx, field.type));
    types.set(field.type, type);
    const isUnsent = !/^\p{Lu}/u.test(field.name) || field.tag.includes('json:"-"') || undefined;
    return { ...field, type, sentAs: taggedName(field.tag), isUnsent };
  });
}

export function holdingOfType(cx: Context, node: number): Holding | undefined {
  const type = cx.tree.type(underlying(cx, node));
  if (type === 'channel_type') return 'channel';
  if (type === 'struct_type' || type === 'array_type' || type === 'implicit_length_array_type') return 'struct';
  if (type === 'type_identifier') return /^[A-Z]/.test(cx.tree.text(node)) ? 'reference' : undefined;
  return type === 'qualified_type' || type === 'slice_type' || type === 'map_type' ? 'reference' : undefined;
}

/** What a variable or field starts as. Where that may be nil there is an object too, for a decoder to fill. */
export function startValue(cx: Context, type: number, at: number): Value {
  const zero = zeroValue(cx, type, at);
  return holdingOfType(cx, type) === 'reference' ? cx.b.either([zero, cx.b.constant(null, at)], at) : zero;
}

export function zeroValue(cx: Context, typeNode: number, at: number): Value {
  const { b, tree } = cx;
  const node = unwrap(cx, typeNode);
  const base = underlying(cx, node);
  const type = tree.type(base);
  if (isSequence(type) || type === 'channel_type') return b.typed(b.list([], at), lowerType(cx, node), at);
  if (type === 'map_type' || tree.type(node) === 'struct_type') return b.typed(b.object(at), lowerType(cx, node), at);
  const name = type === 'type_identifier' || type === 'identifier' ? tree.text(base) : '';
  if (isBasic(name)) return b.constant(name === 'string' ? '' : name === 'bool' ? false : 0, at);
  const isNil = ['pointer_type', 'function_type', 'interface_type', ''].includes(type);
  if (isNil || name === 'error' || name === 'any') return b.constant(null, at);
  const named = lowerType(cx, node);
  return named === NONE ? b.object(at) : b.construct(named, [], at);
}
