// Type hints. They name what a value is, and check nothing.
import { NONE, type Value } from '../../ir/instructions.ts';
import { NO_NODE } from '../syntax-tree.ts';
import type { Context } from './context.ts';
import { literalText } from './strings.ts';

const UNIONS = new Set(['Optional', 'Union']);
/** Each stands for its first argument. */
const WRAPPERS = new Set(['Annotated', 'Type', 'type', 'Final', 'ClassVar', 'Awaitable', 'Required', 'Mapped']);

interface Applied {
  base: number;
  name: string;
  args: number[];
}

function unwrapped(context: Context, node: number): number {
  return context.bare(context.tree.type(node) === 'type' ? context.tree.firstChild(node) : node);
}

/** `Base[args]`, which the grammar spells in two ways. */
function applied(context: Context, node: number): Applied | undefined {
  const { tree } = context;
  const type = tree.type(node);
  if (type !== 'subscript' && type !== 'generic_type') return undefined;
  const base = tree.firstChild(node);
  const args =
    type === 'subscript' ? tree.fields(node, 'subscript') : context.parts(tree.childOfType(node, 'type_parameter'));
  return { base, args, name: tree.text(tree.type(base) === 'attribute' ? tree.field(base, 'attribute') : base) };
}

/** The extras of `Annotated[T, extras…]`, written here or in an alias of this file. */
export function metadataOf(context: Context, hint: number): number[] {
  const found = applied(context, context.definition(unwrapped(context, hint)));
  return found?.name === 'Annotated' ? found.args.slice(1).map((node) => unwrapped(context, node)) : [];
}

/** A hint in quotes: the dotted names in it, without the brackets around them. */
function lowerQuoted(context: Context, text: string, at: number): Value {
  const { b } = context;
  const [, wrapper, inner = text] = /^(\w+)\[(.*)\]$/.exec(text) ?? [];
  const [root, ...members] = /^[\w.]+/.exec(inner.trim())?.[0].split('.') ?? [];
  if (!root) return NONE;
  const named = members.reduce((value, member) => b.load(value, member, at), context.read(root, at));
  if (!wrapper || UNIONS.has(wrapper) || WRAPPERS.has(wrapper)) return named;
  return b.generic(context.read(wrapper, at), [named], at);
}

function lowerHint(context: Context, node: number): Value {
  const { tree, b } = context;
  const all = (nodes: number[]): Value[] => nodes.map((one) => lowerType(context, one)).filter((one) => one !== NONE);
  const union = (nodes: number[]): Value => {
    const types = all(nodes);
    return types.length > 1 ? b.either(types, node) : (types[0] ?? NONE);
  };
  const generic = applied(context, node);
  if (generic) {
    if (UNIONS.has(generic.name)) return union(generic.args);
    if (WRAPPERS.has(generic.name)) return lowerType(context, generic.args[0] ?? NO_NODE);
    const base = context.expression(generic.base);
    return generic.name === 'Literal' ? base : b.generic(base, all(generic.args), node);
  }
  switch (tree.type(node)) {
    case 'identifier':
    case 'attribute':
      return context.expression(node);
    case 'union_type':
    case 'binary_operator':
      return union(context.parts(node));
    case 'string':
      return lowerQuoted(context, literalText(context, node) ?? '', node);
    default:
      return NONE;
  }
}

export function lowerType(context: Context, hint: number): Value {
  if (hint === NO_NODE) return NONE;
  return context.b.descend(hint, () => lowerHint(context, unwrapped(context, hint)));
}

/** Whether a subscript in an expression spells a type, as the right side of an alias does. */
export function isTypeExpression(context: Context, subscript: number): boolean {
  return /^typing(_extensions)?\./.test(context.qualified(context.tree.firstChild(subscript)));
}

/** A marker that names the function which supplies a parameter. */
export function isDependency(context: Context, call: number): boolean {
  return /\.(Depends|Security)$/.test(context.qualified(context.tree.field(call, 'function')));
}
