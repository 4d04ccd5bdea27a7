// Functions, methods, their parameters and their decorators.
import type { FunctionSpec, ParameterSpec } from '../../ir/builder.ts';
import type { Value } from '../../ir/instructions.ts';
import { NO_NODE, type SyntaxTree } from '../syntax-tree.ts';
import type { Context, Node } from './context.ts';
import { assign, withDefault } from './patterns.ts';
import { isGivenByWrapper, isServerFunction, USE_SERVER } from './server-functions.ts';
import { boundNames, nameOf } from './syntax.ts';
import { lowerType, withTypeParameters } from './types.ts';

export interface Parameter {
  node: Node;
  pattern: Node;
  fallback: Node;
  /** `constructor(private db: Db)` declares a field too. */
  isField: boolean;
}

function describeParameter(tree: SyntaxTree, node: Node): Parameter {
  const type = tree.type(node);
  if (type === 'assignment_pattern') {
    return { node, pattern: tree.field(node, 'left'), fallback: tree.field(node, 'right'), isField: false };
  }
  if (type !== 'required_parameter' && type !== 'optional_parameter') {
    return { node, pattern: node, fallback: NO_NODE, isField: false };
  }
  const isField = tree.childOfType(node, 'accessibility_modifier') !== NO_NODE || tree.hasToken(node, 'readonly');
  return { node, pattern: tree.field(node, 'pattern'), fallback: tree.field(node, 'value'), isField };
}

export function parametersOf(tree: SyntaxTree, fn: Node): Parameter[] {
  const only = tree.field(fn, 'parameter');
  return (only === NO_NODE ? tree.children(tree.field(fn, 'parameters')) : [only])
    .map((node) => describeParameter(tree, node))
    .filter(({ pattern }) => tree.type(pattern) !== 'this');
}

export function lowerDecorators(cx: Context, decorators: Node[]): Value[] {
  const { tree, b } = cx;
  return decorators.map((decorator) => {
    const inner = tree.firstChild(decorator);
    if (tree.type(inner) !== 'call_expression') return b.annotation(cx.expression(inner), [], decorator);
    const callee = cx.expression(tree.field(inner, 'function'));
    return b.annotation(callee, tree.children(tree.field(inner, 'arguments')).map(cx.expression), decorator);
  });
}

export function parameterSpec(cx: Context, { node, pattern }: Parameter): ParameterSpec {
  const { tree } = cx;
  const rest = tree.type(pattern) === 'rest_pattern';
  const name = rest ? tree.firstChild(pattern) : pattern;
  return {
    name: tree.type(name) === 'identifier' ? tree.text(name) : '',
    at: node,
    type: lowerType(cx, tree.field(node, 'type')),
    annotations: lowerDecorators(cx, tree.fields(node, 'decorator')),
    rest: rest ? 'positional' : undefined,
  };
}

export function declareHoisted({ b, survey }: Context, fn: Node): void {
  for (const name of survey.hoisted.get(fn) ?? []) b.declare(name);
}

function bindParameters(cx: Context, parameters: Parameter[], values: Value[]): void {
  const { tree, b } = cx;
  for (const { pattern } of parameters) for (const name of boundNames(tree, pattern)) b.declare(name);
  parameters.forEach(({ node, pattern, fallback, isField }, index) => {
    const value = withDefault(cx, values[index] as Value, fallback);
    assign(cx, pattern, value);
    if (isField) b.store(b.self(node), tree.text(pattern), value, node);
  });
}

/** Gives the function's index. */
export function lowerFunction(cx: Context, node: Node, annotations: Value[] = []): number {
  const { tree, b } = cx;
  return withTypeParameters(cx, node, () => {
    const parameters = parametersOf(tree, node);
    const specs = parameters.map((parameter) => parameterSpec(cx, parameter));
    for (const { at, name, annotations } of isServerFunction(tree, node) ? specs : []) {
      if (!isGivenByWrapper(tree, node, name)) annotations?.push(b.annotation(b.name(USE_SERVER, at), [], at));
    }
    const readsArguments = cx.survey.readArguments.has(node);
    if (readsArguments) specs.push({ name: 'arguments', at: node, rest: 'all' });
    const spec: FunctionSpec = {
      name: nameOf(tree, node),
      parameters: specs,
      returnType: lowerType(cx, tree.field(node, 'return_type')),
      annotations,
      lexicalThis: tree.type(node) === 'arrow_function',
      generator: tree.hasToken(node, '*'),
      async: tree.hasToken(node, 'async'),
    };
    return b.function(spec, node, (values) => {
      if (readsArguments) b.write(b.declare('arguments'), values.at(-1) as Value, node);
      declareHoisted(cx, node);
      bindParameters(cx, parameters, values);
      const body = tree.field(node, 'body');
      if (tree.type(body) === 'statement_block') cx.statements(tree.children(body));
      else b.return(cx.expression(body));
    });
  });
}

/** A function or class expression, whose own name is visible only inside it. */
export function withOwnName({ tree, b }: Context, node: Node, lower: () => Value): Value {
  const name = tree.field(node, 'name');
  if (name === NO_NODE) return lower();
  return b.scoped(() => {
    const variable = b.declare(tree.text(name));
    const value = lower();
    b.write(variable, value, name);
    return value;
  });
}

export function lowerClosure(cx: Context, node: Node): Value {
  return cx.b.closure(lowerFunction(cx, node), node);
}
