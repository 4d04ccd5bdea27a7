// What a class declares, read before its members are lowered so that a bare name can be told apart.
import type { Variable } from '../../ir/builder.ts';
import { NO_NODE, type SyntaxTree } from '../syntax-tree.ts';

export interface FieldOutline {
  name: string;
  static: boolean;
  /** The declarator, record component or enum constant. */
  node: number;
  /** Holds the type and the modifiers. */
  declaration: number;
}

export interface ClassOutline {
  node: number;
  name: string;
  outer: ClassOutline | undefined;
  /** The class's shared variable, such as `Outer.Inner`. A class inside a method has `variable` instead. */
  key: string | undefined;
  variable: Variable | undefined;
  /** A member class whose instances belong to an instance of the outer class. */
  inner: boolean;
  supertypes: number[];
  members: number[];
  fields: Map<string, FieldOutline>;
  methods: Map<string, { static: boolean; arity: number }>;
  nested: Map<string, number>;
  /** Locals around the class that its fields hide. */
  hidden: Set<Variable>;
}

const CLASS_DECLARATIONS = new Set([
  'class_declaration',
  'interface_declaration',
  'enum_declaration',
  'record_declaration',
  'annotation_type_declaration',
]);

/** A file with methods outside any class is itself a class. */
const COMPACT_CLASS = '<file>';

export const isClassDeclaration = (tree: SyntaxTree, node: number): boolean => CLASS_DECLARATIONS.has(tree.type(node));

export const nameOf = (tree: SyntaxTree, node: number): string => tree.text(tree.field(node, 'name'));

export function hasModifier(tree: SyntaxTree, declaration: number, modifier: string): boolean {
  return tree.hasToken(tree.childOfType(declaration, 'modifiers'), modifier);
}

export function annotationNodes(tree: SyntaxTree, declaration: number): number[] {
  return tree.children(tree.childOfType(declaration, 'modifiers'));
}

export function parameterNodes(tree: SyntaxTree, declaration: number): number[] {
  return tree
    .children(tree.field(declaration, 'parameters'))
    .filter((node) => tree.type(node) !== 'receiver_parameter');
}

/** A dotted name without its white space, annotations and type arguments. */
export function dottedName(tree: SyntaxTree, node: number): string {
  if (tree.after(node) === node + 1) return tree.text(node);
  if (tree.type(node) === 'scoped_identifier' && /^[\w.]+$/.test(tree.text(node))) return tree.text(node);
  const parts: string[] = [];
  let current = node;
  for (let children = tree.children(current); children.length > 0; children = tree.children(current)) {
    const type = tree.type(current);
    if (type.startsWith('scoped_')) parts.push(tree.text(children.at(-1) ?? NO_NODE));
    current = (type === 'annotated_type' ? children.at(-1) : children[0]) ?? NO_NODE;
  }
  parts.push(tree.text(current));
  return parts.reverse().join('.');
}

export const lastName = (dotted: string): string => dotted.slice(dotted.lastIndexOf('.') + 1);

function supertypeNodes(tree: SyntaxTree, node: number): number[] {
  if (tree.type(node) === 'object_creation_expression') return [tree.field(node, 'type')];
  const lists = [tree.field(node, 'interfaces'), tree.childOfType(node, 'extends_interfaces')];
  return [
    ...tree.children(tree.field(node, 'superclass')),
    ...lists.flatMap((list) => tree.children(tree.firstChild(list))),
  ];
}

function memberNodes(tree: SyntaxTree, node: number): number[] {
  if (node === tree.root) return tree.children(node);
  const body = tree.field(node, 'body');
  return tree
    .children(body === NO_NODE ? tree.childOfType(node, 'class_body') : body)
    .flatMap((member) => (tree.type(member) === 'enum_body_declarations' ? tree.children(member) : [member]));
}

function addMember(tree: SyntaxTree, outline: ClassOutline, member: number): void {
  const type = tree.type(member);
  const name = nameOf(tree, member);
  const isStatic = hasModifier(tree, member, 'static');
  if (type === 'field_declaration' || type === 'constant_declaration' || type === 'local_variable_declaration') {
    for (const node of tree.fields(member, 'declarator')) {
      const name = nameOf(tree, node);
      outline.fields.set(name, {
        name,
        node,
        declaration: member,
        static: isStatic || type === 'constant_declaration',
      });
    }
  } else if (type === 'enum_constant') {
    outline.fields.set(name, { name, node: member, declaration: member, static: true });
  } else if (type === 'method_declaration') {
    const overload = outline.methods.get(name);
    const arity = overload?.arity === 1 ? 1 : parameterNodes(tree, member).length;
    outline.methods.set(name, { static: isStatic && (overload?.static ?? true), arity });
  } else if (isClassDeclaration(tree, member)) outline.nested.set(name, member);
}

/** `isMember`: the class stands at the top level or directly in another class, not in code. */
export function outlineClass(
  tree: SyntaxTree,
  node: number,
  outer: ClassOutline | undefined,
  isMember: boolean,
): ClassOutline {
  const name = isClassDeclaration(tree, node) ? nameOf(tree, node) : node === tree.root ? COMPACT_CLASS : '';
  const outerKey = outer ? outer.key && `${outer.key}.` : '';
  const outline: ClassOutline = {
    node,
    name,
    outer,
    key: isMember && outerKey !== undefined ? outerKey + name : undefined,
    variable: undefined,
    inner:
      isMember &&
      outer !== undefined &&
      tree.type(outer.node) !== 'interface_declaration' &&
      tree.type(node) === 'class_declaration' &&
      !hasModifier(tree, node, 'static'),
    supertypes: supertypeNodes(tree, node),
    members: memberNodes(tree, node),
    fields: new Map(),
    methods: new Map(),
    nested: new Map(),
    hidden: new Set(),
  };
  for (const component of parameterNodes(tree, node)) {
    const name = nameOf(tree, component) || nameOf(tree, tree.childOfType(component, 'variable_declarator'));
    outline.fields.set(name, { name, node: component, declaration: component, static: false });
    outline.methods.set(name, { static: false, arity: 0 });
  }
  for (const member of outline.members) addMember(tree, outline, member);
  return outline;
}
