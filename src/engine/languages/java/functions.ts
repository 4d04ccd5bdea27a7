// Parameters, lambdas and method references.
import type { ParameterSpec } from '../../ir/builder.ts';
import type { Value } from '../../ir/instructions.ts';
import { NO_NODE } from '../syntax-tree.ts';
import { lowerQualifier } from './access.ts';
import type { Context } from './context.ts';
import { enclosingClasses, isTypeName } from './names.ts';
import { dottedName, lastName, nameOf, parameterNodes } from './outline.ts';
import { declaredType, lowerAnnotations, namedType } from './types.ts';

export function parameterSpec(cx: Context, node: number): ParameterSpec {
  const { tree } = cx;
  if (tree.type(node) === 'identifier') return { name: tree.text(node), at: node };
  const isRest = tree.type(node) === 'spread_parameter';
  return {
    name: nameOf(tree, isRest ? tree.childOfType(node, 'variable_declarator') : node),
    at: node,
    type: declaredType(cx, node),
    annotations: lowerAnnotations(cx, node),
    rest: isRest ? 'positional' : undefined,
  };
}

export function declareParameters({ b }: Context, specs: ParameterSpec[], values: Value[]): void {
  specs.forEach(({ name, at }, index) => {
    b.write(b.declare(name), values[index] as Value, at);
  });
}

export function lowerLambda(cx: Context, node: number): Value {
  const { tree, b } = cx;
  const list = tree.field(node, 'parameters');
  const nodes = tree.type(list) === 'identifier' ? [list] : parameterNodes(tree, node);
  const parameters = nodes.map((parameter) => parameterSpec(cx, parameter));
  const body = tree.field(node, 'body');
  const index = b.function({ parameters, lexicalThis: true }, node, (values) => {
    declareParameters(cx, parameters, values);
    if (tree.type(body) === 'block') cx.statement(body);
    else b.return(cx.expression(body));
  });
  return b.closure(index, node);
}

const TAKES_SUPPLIER =
  /^(orElse(Get|Throw)|(run|supply)Async|defer|from(Callable|Supplier|Runnable)|toCollection|submit|execute)$/;
const TAKES_PAIR =
  /^(reduce|sort|sorted|merge|compute|computeIfPresent|thenCombine|zipWith|handle|whenComplete|query)$/;
const HOLDS_STATICS = /(Utils?|Helper|Tools?|[^s]s)$/;
const GETTER = /^(get|is|has)\p{Lu}/u;

/** A reference states no parameters, so their number is guessed from the type or method that receives it. */
function expectedArity({ tree }: Context, node: number): number {
  const user = tree.parent(tree.parent(node));
  const type = dottedName(tree, tree.field(user, 'type'));
  const method = tree.type(user) === 'method_invocation' ? nameOf(tree, user) : '';
  if (TAKES_SUPPLIER.test(method) || /(Supplier|Runnable|Callable|Thread)$/.test(type)) return 0;
  return TAKES_PAIR.test(method) || /^(Bi[A-Z]|Binary|Comparator)/.test(type) ? 2 : 1;
}

function forwarder({ b }: Context, arity: number, at: number, body: (args: Value[]) => Value): Value {
  const parameters = Array.from({ length: arity }, (_, index) => ({ name: `argument${index}`, at }));
  return b.closure(
    b.function({ parameters, lexicalThis: true }, at, (args) => b.return(body(args))),
    at,
  );
}

/** `Type::method` calls a static method, or a method of its first argument. */
function typeReference(cx: Context, node: number, typeName: string, method: string): Value {
  const { b } = cx;
  const known = enclosingClasses(cx)
    .find(({ name }) => name === typeName)
    ?.methods.get(method);
  const arity = known ? known.arity + (known.static ? 0 : 1) : expectedArity(cx, node);
  return forwarder(cx, arity, node, (args) => {
    const type = namedType(cx, typeName, node);
    if (method === 'new') return b.construct(type, args, node);
    const [first, ...rest] = args;
    const onClass = (): Value => b.invoke(type, method, args, node);
    if (first === undefined || (known?.static ?? HOLDS_STATICS.test(typeName))) return onClass();
    const onInstance = (): Value => b.invoke(b.typed(first, type, node), method, rest, node);
    return known || GETTER.test(method) ? onInstance() : b.conditional(b.unknown([], node), onClass, onInstance, node);
  });
}

export function lowerMethodReference(cx: Context, node: number): Value {
  const { tree, b } = cx;
  const subject = tree.firstChild(node);
  const kind = tree.type(subject);
  const method = tree.text(tree.allChildren(node).at(-1) ?? NO_NODE);
  if (kind === 'array_type') return b.unknown([], node);
  if (kind === 'generic_type') return typeReference(cx, node, dottedName(tree, subject), method);
  const text = /identifier$|field_access/.test(kind) ? tree.text(subject).replace(/\s/g, '') : '';
  if (method === 'new' || (text && isTypeName(cx, lastName(text)) && /\p{Ll}|^[^.]*$/u.test(lastName(text)))) {
    return typeReference(cx, node, text, method);
  }

  const receiver = b.temporary('receiver');
  b.write(receiver, lowerQualifier(cx, subject), subject);
  const known = kind === 'this' ? cx.owner?.methods.get(method) : undefined;
  return forwarder(cx, known?.arity ?? expectedArity(cx, node), node, (args) => {
    const object = b.read(receiver, node);
    return kind === 'super' ? b.invokeSuper(object, method, args, node) : b.invoke(object, method, args, node);
  });
}
