// Classes, interfaces, enums and records: named, local and anonymous.
import type { ClassSpec } from '../../ir/builder.ts';
import type { MethodInfo } from '../../ir/file.ts';
import { CALL_OPERATOR, CONSTRUCTOR, NONE, type Value } from '../../ir/instructions.ts';
import { NO_NODE } from '../syntax-tree.ts';
import { lowerArguments } from './access.ts';
import { fieldValidator, validateParameters } from './constraints.ts';
import type { Context } from './context.ts';
import { declareParameters, parameterSpec } from './functions.ts';
import { enumMembers, instanceFields, recordMembers } from './generated.ts';
import { META, SUPERTYPE } from './imports.ts';
import { lombokMembers } from './lombok.ts';
import { bindReceiver, OUTER_INSTANCE } from './names.ts';
import {
  annotationNodes,
  type ClassOutline,
  dottedName,
  hasModifier,
  lastName,
  nameOf,
  outlineClass,
  parameterNodes,
} from './outline.ts';
import { classValue, declaredType, localClassName, lowerAnnotations, lowerType, withTypeParameters } from './types.ts';

/** The one method of the functional interfaces that a named class may implement in place of a lambda. */
const FUNCTIONAL_METHODS = new Map([
  ['Runnable', 'run'],
  ['Thread', 'run'],
  ['TimerTask', 'run'],
  ['Callable', 'call'],
  ['Supplier', 'get'],
  ['Function', 'apply'],
  ['BiFunction', 'apply'],
  ['UnaryOperator', 'apply'],
  ['Consumer', 'accept'],
  ['BiConsumer', 'accept'],
  ['Predicate', 'test'],
  ['Handler', 'handle'],
  ['HandlerFunction', 'handle'],
  ['HttpHandler', 'handle'],
]);

const UNSENT = /\b(?:JsonIgnore|JsonbTransient|WRITE_ONLY|transient)\b/;
const JSON_NAME = /^@(?:JsonProperty|SerializedName)\(\s*(?:value\s*=\s*)?"([\w-]+)"/;

const callsConstructor = (tree: Context['tree'], statement: number): boolean =>
  tree.type(statement) === 'explicit_constructor_invocation' ||
  /^(?:this|super)$/.test(nameOf(tree, tree.firstChild(statement)));

function lowerMethod(cx: Context, outline: ClassOutline, node: number): MethodInfo {
  const { tree, b } = cx;
  const isConstructor = tree.type(node) === 'constructor_declaration';
  const isStatic = hasModifier(tree, node, 'static');
  const body = tree.field(node, 'body');
  const spec = {
    name: nameOf(tree, node),
    annotations: lowerAnnotations(cx, node),
    parameters: parameterNodes(tree, node).map((parameter) => parameterSpec(cx, parameter)),
    returnType: declaredType(cx, node),
    abstract: body === NO_NODE,
  };
  const callsSuper =
    isConstructor &&
    tree.field(outline.node, 'superclass') !== NO_NODE &&
    !tree.children(body).some((statement) => callsConstructor(tree, statement));
  const index = b.function(spec, node, (values) => {
    if (!isStatic) bindReceiver(cx, outline);
    declareParameters(cx, spec.parameters, values);
    if (callsSuper) b.invokeSuper(b.self(node), CONSTRUCTOR, [], tree.field(node, 'name'));
    if (!isConstructor && !hasModifier(tree, node, 'private')) validateParameters(cx, node, values);
    cx.statement(body);
  });
  const role = isConstructor ? 'constructor' : 'method';
  return { name: isConstructor ? CONSTRUCTOR : spec.name, function: index, role, static: isStatic };
}

/** Runs the field defaults and the blocks of one kind, static or not, in the order written. */
function initialise(cx: Context, outline: ClassOutline, target: Value, statics: boolean): void {
  const { tree, b } = cx;
  for (const member of outline.members) {
    const type = tree.type(member);
    if (type === 'block' && !statics) cx.statement(member);
    if (type === 'static_initializer' && statics) cx.statement(tree.firstChild(member));
    if (type === 'enum_constant' && statics) {
      const constantClass = tree.field(member, 'body') === NO_NODE ? target : cx.localClass(member);
      b.store(target, nameOf(tree, member), b.construct(constantClass, lowerArguments(cx, member), member), member);
    }
    for (const declarator of tree.fields(member, 'declarator')) {
      const name = nameOf(tree, declarator);
      const value = tree.field(declarator, 'value');
      if (value === NO_NODE || outline.fields.get(name)?.static !== statics) continue;
      b.store(target, name, cx.expression(value), declarator);
    }
  }
}

function initialiser(cx: Context, outline: ClassOutline): MethodInfo[] {
  const { tree, b } = cx;
  const isNeeded =
    instanceFields(outline).some(({ node }) => tree.field(node, 'value') !== NO_NODE) ||
    outline.members.some((member) => tree.type(member) === 'block');
  if (!isNeeded) return [];
  const index = b.function({ name: outline.name }, outline.node, () => {
    bindReceiver(cx, outline);
    initialise(cx, outline, b.self(outline.node), false);
  });
  return [{ name: '<initialiser>', function: index, role: 'initialiser', static: false }];
}

/** Lets a library call an instance as it would a lambda. */
function callOperator({ tree }: Context, outline: ClassOutline, methods: MethodInfo[]): MethodInfo[] {
  const names = outline.supertypes.map((type) => FUNCTIONAL_METHODS.get(lastName(dottedName(tree, type))));
  const isLambdaLike = outline.name === '' && methods.length === 1;
  const method = methods.find(({ name }) => isLambdaLike || names.includes(name));
  return method ? [{ ...method, name: CALL_OPERATOR }] : [];
}

function membersOf(cx: Context, outline: ClassOutline): Pick<ClassSpec, 'methods' | 'fields'> {
  const { tree } = cx;
  const fields: ClassSpec['fields'] = [...outline.fields.values()].map(
    ({ name, node, declaration, static: isStatic }) => ({
      name,
      isUnsent: UNSENT.test(tree.text(tree.childOfType(declaration, 'modifiers'))) || undefined,
      sentAs: annotationNodes(tree, declaration).flatMap((one) => JSON_NAME.exec(tree.text(one))?.[1] ?? [])[0],
      static: isStatic,
      type: declaredType(cx, declaration, node),
      annotations: lowerAnnotations(cx, declaration),
    }),
  );
  if (outline.inner && outline.outer) {
    const type = classValue(cx, outline.outer, outline.node);
    fields.push({ name: OUTER_INSTANCE, static: false, type, annotations: [] });
  }
  const lombok = lombokMembers(cx, outline);
  const written = outline.members
    .filter((member) => /^(method|constructor)_declaration$/.test(tree.type(member)))
    .map((member) => withTypeParameters(cx, member, () => lowerMethod(cx, outline, member)));
  const methods = [
    ...written,
    ...callOperator(cx, outline, written),
    ...initialiser(cx, outline),
    ...lombok.methods,
    ...fieldValidator(cx, outline),
    ...(tree.type(outline.node) === 'record_declaration' ? recordMembers(cx, outline) : []),
    ...(tree.type(outline.node) === 'enum_declaration' ? enumMembers(cx, outline) : []),
  ];
  return { methods, fields: [...fields, ...lombok.fields] };
}

function supertypesOf(cx: Context, { node, outer, supertypes, key }: ClassOutline): Value[] {
  const { tree, b } = cx;
  if (tree.type(node) === 'enum_constant' && outer) return [classValue(cx, outer, node)];
  if (key) for (const type of supertypes) b.link.imports.push({ path: dottedName(tree, type), alias: SUPERTYPE });
  return supertypes.map((type) => lowerType(cx, type)).filter((type) => type !== NONE);
}

/** One that states a route's path or method is left to value resolution, which also has its arguments. */
function noteMetaAnnotations({ tree, b }: Context, { node, key }: ClassOutline): void {
  if (!key || tree.type(node) !== 'annotation_type_declaration') return;
  for (const annotation of annotationNodes(tree, node)) {
    const path = dottedName(tree, tree.field(annotation, 'name'));
    const statesRoute = path.endsWith('Mapping') && tree.field(annotation, 'arguments') !== NO_NODE;
    if (!statesRoute) b.link.imports.push({ path, alias: META + key });
  }
}

function kindOf({ tree }: Context, node: number): ClassSpec['kind'] {
  if (tree.type(node) === 'enum_declaration') return 'enum';
  return /^(interface|annotation)/.test(tree.type(node)) ? 'interface' : 'class';
}

function lowerOutlined(cx: Context, outline: ClassOutline): Value {
  const { tree, b, owner } = cx;
  const { node, name, key } = outline;
  const supertypes = supertypesOf(cx, outline);
  noteMetaAnnotations(cx, outline);
  cx.owner = outline;
  const annotations = lowerAnnotations(cx, node);
  const abstract = hasModifier(tree, node, 'abstract');
  const value = b.class(
    { name, kind: kindOf(cx, node), abstract, supertypes, annotations, ...membersOf(cx, outline) },
    node,
  );
  // A scope of its own keeps the shared variable from being found as a local.
  const variable = outline.variable ?? b.scoped(() => b.declare(key ?? name, { shared: true }));
  b.write(variable, value, node);
  for (const [nestedName, nested] of outline.nested) {
    const nestedClass = b.descend(nested, () => lowerClass(cx, nested, true));
    b.store(value, nestedName, nestedClass, tree.field(nested, 'name'));
  }
  initialise(cx, outline, value, true);
  cx.owner = owner;
  return value;
}

/** `isMember`: the class stands at the top level or directly in another class, not in code. */
export function lowerClass(cx: Context, node: number, isMember: boolean): Value {
  const { tree, b } = cx;
  const outline = outlineClass(tree, node, cx.owner, isMember);
  if (outline.key === undefined) {
    outline.variable = outline.name ? b.declare(localClassName(outline.name)) : b.temporary();
    for (const name of outline.nested.keys()) b.declare(localClassName(name));
    for (const name of outline.fields.keys()) {
      const hidden = b.lookup(name);
      if (hidden) outline.hidden.add(hidden);
    }
  }
  return withTypeParameters(cx, node, () => lowerOutlined(cx, outline));
}
