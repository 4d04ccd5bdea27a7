// Strings and arrays that name a function: `'trim'`, `'Class::method'`, `'Controller@action'`, `[$this, 'method']`.
import type { Value } from '../../ir/instructions.ts';
import { NO_NODE } from '../syntax-tree.ts';
import type { Context } from './context.ts';
import { WILDCARD } from './names.ts';
import { stringOf } from './syntax.ts';
import { ownClass } from './types.ts';

const IDENTIFIER = /^[a-z_]\w*$/i;

// A plain string is a callable only by where it stands, and files are lowered before any signature is known.
const CALLBACK_POSITIONS: [RegExp, number][] = [
  [/^(call_user_func(_array)?|forward_static_call(_array)?|array_map|ob_start|register_shutdown_function)$/, 0],
  [/^(array_(filter|reduce|walk|walk_recursive)|u[ak]?sort|preg_replace_callback|map_deep)$/, 1],
  [/^add_(action|filter|shortcode)$/, 1],
  [/^add_meta_box$/, 2],
  [/^add_submenu_page$/, 5],
  [/^add_\w+_page$/, 4],
];

export function callbackPosition(functionName: string): number | undefined {
  return CALLBACK_POSITIONS.find(([pattern]) => pattern.test(functionName))?.[1];
}

function methodOf({ b }: Context, type: Value, method: string, at: number): Value {
  return b.load(b.typed(b.unknown([], at), type, at), method, at);
}

/** `Controller@action` needs no telling position, as nothing else looks like it. */
export function actionNamed(cx: Context, text: string, at: number): Value | undefined {
  const [, owner, method] = /^\\?([A-Z][\w\\]{0,200})@(\w+)$/.exec(text) ?? [];
  return owner && method ? methodOf(cx, cx.b.name(`class ${WILDCARD}${owner}`, at), method, at) : undefined;
}

/** Lowers an expression that stands where a callable is expected. */
export function callable(cx: Context, node: number): Value {
  const { b, tree } = cx;
  const [, first, method] = /^\\?([\w\\]+)(?:::(\w+))?$/.exec(stringOf(tree, node) ?? '') ?? [];
  if (!first) return callablePair(cx, node, true) ?? cx.expression(node);
  return method ? b.load(b.name(`class ${first}`, node), method, node) : b.name(`function ${first}`, node);
}

/** `expected`: the pair stands where a callable does, so its first half may be anything. */
export function callablePair(cx: Context, array: number, expected: boolean): Value | undefined {
  const { b, tree } = cx;
  const elements = tree.type(array) === 'array_creation_expression' ? tree.children(array) : [];
  if (elements.length !== 2 || elements.some((element) => tree.hasToken(element, '=>'))) return undefined;
  const [first = NO_NODE, second = NO_NODE] = elements.map((element) => tree.firstChild(element));
  const method = stringOf(tree, second) ?? '';
  if (!IDENTIFIER.test(method)) return undefined;
  const owner = tree.type(first) === 'by_ref' ? tree.firstChild(first) : first;
  const type = tree.type(owner);
  const written = type === 'name' || type === 'variable_name' ? tree.text(owner) : '';
  if (written === '__CLASS__') return methodOf(cx, ownClass(cx, owner), method, array);
  if (type === 'class_constant_access_expression' && tree.text(owner).endsWith('::class')) {
    return methodOf(cx, cx.expression(owner), method, array);
  }
  if (!expected && written !== '$this') return undefined;
  const className = stringOf(tree, owner);
  if (className) return methodOf(cx, b.name(`class ${className.replace(/^\\/, '')}`, owner), method, array);
  return b.load(cx.expression(owner), method, array);
}
