// Class references and declared types, as values.
import { NONE, type Value } from '../../ir/instructions.ts';
import { type Context, symbol } from './context.ts';
import { CORE } from './names.ts';
import { isName } from './syntax.ts';

const PRIMITIVES: Record<string, string> = {
  int: 'int',
  integer: 'int',
  float: 'float',
  double: 'float',
  real: 'float',
  bool: 'bool',
  boolean: 'bool',
  false: 'bool',
  string: 'string',
  array: 'array',
};

export function primitiveType({ b }: Context, written: string, at: number): Value {
  const name = written.toLowerCase();
  return Object.hasOwn(PRIMITIVES, name) ? b.load(b.name(CORE, at), PRIMITIVES[name] as string, at) : NONE;
}

export function isScalar(written: string): boolean {
  return /^(int|integer|float|double|real|bool|boolean)$/i.test(written);
}

export function ownClass(cx: Context, at: number): Value {
  return cx.class?.name ? cx.b.name(`class ${cx.class.name}`, at) : cx.b.self(at);
}

/** The class before `::`, after `new` or in a type. */
export function classValue(cx: Context, node: number): Value {
  const { b, tree } = cx;
  if (!isName(tree.type(node)) && tree.type(node) !== 'relative_scope') return cx.expression(node);
  const written = tree.text(node).toLowerCase();
  if (written === 'self' || written === 'static') return ownClass(cx, node);
  return written === 'parent' ? b.name(`class ${cx.class?.parent ?? ''}`, node) : symbol(cx, 'class', node);
}

export function lowerType(cx: Context, node: number): Value {
  const { b, tree } = cx;
  switch (tree.type(node)) {
    case 'primitive_type':
      return primitiveType(cx, tree.text(node), node);
    case 'named_type':
      return /^(self|static)$/i.test(tree.text(node)) && !cx.class?.name ? NONE : classValue(cx, tree.firstChild(node));
    case 'optional_type':
      return lowerType(cx, tree.firstChild(node));
    case 'union_type':
    case 'intersection_type':
    case 'disjunctive_normal_form_type': {
      // A scalar among other types must not make the value look harmless.
      const members = tree.children(node).filter((member) => !/^(null|false)$/i.test(tree.text(member)));
      const wide = members.filter((member) => !isScalar(tree.text(member)));
      const types = (wide.length > 0 ? wide : members).map((member) => lowerType(cx, member));
      if (types.includes(NONE)) return NONE;
      return types.length > 1 ? b.either(types, node) : (types[0] ?? NONE);
    }
    default:
      return NONE;
  }
}

/** The declared type, or else the one that a doc comment gives. */
export function typeOr(cx: Context, node: number, documented: Value = NONE): Value {
  const declared = lowerType(cx, node);
  return declared === NONE ? documented : declared;
}

export function cast(cx: Context, written: string, value: Value, at: number): Value {
  if (isScalar(written)) return cx.b.typed(value, primitiveType(cx, written, at), at);
  return /^(string|binary)$/i.test(written) ? cx.b.concat([value], at) : value;
}
