// What the parts of the Python front end share: the tree, the builder, and the meaning of each name.
import type { Builder, Variable } from '../../ir/builder.ts';
import type { FieldInfo, MethodInfo } from '../../ir/file.ts';
import type { Value } from '../../ir/instructions.ts';
import { NO_NODE, type SyntaxTree } from '../syntax-tree.ts';
import type { Bindings } from './bindings.ts';

/** `import module`, or `from module import member`. */
export interface Imported {
  module: string;
  member?: string;
}

/** A class body being lowered. Its names are visible in the body itself, but not in its methods. */
export interface ClassBody {
  attributes: Map<string, { variable: Variable; at: number }>;
  methods: MethodInfo[];
  fields: FieldInfo[];
  /** The base classes as they are spelled. */
  bases: string[];
}

/** What belongs to the function being lowered. */
export interface Frame {
  classBody?: ClassBody | undefined;
  /** In a method and the functions inside it: the name of the receiver, and its class. */
  method?: { receiver: string; owner: ClassBody } | undefined;
  /** For each loop around this point, where `break` goes. */
  breaks: (string | number)[];
  /** In a context manager written as a generator: what it hands to `with`. */
  managed?: Variable | undefined;
}

interface Syntax {
  expression(context: Context, node: number): Value;
  statement(context: Context, node: number): void;
}

const LISTS = new Set(['list', 'list_comprehension', 'tuple']);

/** The builder keeps the receiver under `this`, which is an ordinary name in Python. */
const spelled = (name: string): string => (name === 'this' ? 'this ' : name);

export class Context {
  readonly tree: SyntaxTree;
  readonly b: Builder;
  readonly path: string;
  frame: Frame = { breaks: [] };
  /** The classes of this file, so far, that convert their fields to the declared types. */
  readonly validatedClasses = new Set<string>();
  private readonly syntax: Syntax;
  private readonly moduleVariables = new Map<string, Variable>();
  private readonly loopVariables = new Set<Variable>();
  private readonly soleValues = new Map<Variable, number>();
  private readonly lists = new Set<Variable>();
  private readonly imports = new Map<Variable, Imported>();

  constructor(tree: SyntaxTree, builder: Builder, path: string, syntax: Syntax) {
    this.tree = tree;
    this.b = builder;
    this.path = path;
    this.syntax = syntax;
  }

  expression(node: number): Value {
    return this.b.descend(node, () => this.syntax.expression(this, node));
  }

  block(node: number): void {
    if (node === NO_NODE) return;
    this.b.descend(node, () => {
      for (const statement of this.tree.children(node)) this.syntax.statement(this, statement);
      return undefined;
    });
  }

  inFrame<T>(frame: Frame, lower: () => T): T {
    const outer = this.frame;
    this.frame = frame;
    const result = lower();
    this.frame = outer;
    return result;
  }

  declare(name: string, options: { shared?: boolean; type?: Value } = {}): Variable {
    const variable = this.b.declare(spelled(name), options);
    if (options.shared) this.moduleVariables.set(name, variable);
    return variable;
  }

  /** A comprehension's own variable, which is no attribute even in a class body. */
  declareLoopVariable(name: string): void {
    this.loopVariables.add(this.declare(name));
  }

  /** `rebound` names have a value from elsewhere too, as parameters do. */
  declareAll(bindings: Bindings, rebound: Set<string>, shared: boolean): void {
    for (const name of shared ? [] : bindings.globals) {
      const variable = this.moduleVariables.get(name);
      if (variable) this.b.alias(spelled(name), variable);
    }
    for (const [name, values] of bindings.names) {
      if (!shared && (bindings.globals.has(name) || bindings.nonlocals.has(name))) continue;
      const variable = this.declare(name, { shared });
      if (values.some((node) => LISTS.has(this.tree.type(node)))) this.lists.add(variable);
      const [value = NO_NODE] = values;
      if (values.length > 1 || rebound.has(name) || value === NO_NODE) continue;
      const imported = this.importOf(value);
      if (imported) this.imports.set(variable, imported);
      else this.soleValues.set(variable, value);
    }
  }

  /** What an item of an import statement binds its name to. */
  importOf(item: number): Imported | undefined {
    const { tree } = this;
    const statement = tree.parent(item);
    const isAliased = tree.type(item) === 'aliased_import';
    const compact = (node: number): string => tree.text(node).replace(/[\s\\]/g, '');
    if (tree.type(statement) === 'import_statement') {
      return { module: compact(isAliased ? tree.field(item, 'name') : tree.firstChild(item)) };
    }
    if (tree.type(statement) !== 'import_from_statement') return undefined;
    const module = compact(tree.field(statement, 'module_name'));
    const member = compact(isAliased ? tree.field(item, 'name') : item);
    // A package that imports from itself can only mean its submodule.
    const own = /([^/]*)\/?__init__\.py$/.exec(this.path)?.[1];
    if (own === undefined || (module !== '.' && module.split('.').at(-1) !== own) || /^\.\w/.test(module)) {
      return { module, member };
    }
    return { module: module === '.' ? `.${member}` : `${module}.${member}` };
  }

  importValue({ module, member }: Imported, at: number): Value {
    const value = this.b.import(module, at);
    return member === undefined ? value : this.b.load(value, member, at);
  }

  private variable(name: string): Variable | undefined {
    const variable = this.b.lookup(spelled(name));
    if (variable && this.loopVariables.has(variable)) return variable;
    return this.frame.classBody?.attributes.get(name)?.variable ?? variable;
  }

  read(name: string, at: number): Value {
    const variable = this.variable(name);
    if (!variable) return this.b.name(name, at);
    // Going to the import each time keeps a name and the other module's variable one object.
    const imported = this.imports.get(variable);
    return imported ? this.importValue(imported, at) : this.b.read(variable, at);
  }

  write(name: string, value: Value, at: number): void {
    const { classBody } = this.frame;
    let variable = this.variable(name);
    if (classBody && !classBody.attributes.has(name) && !(variable && this.loopVariables.has(variable))) {
      variable = this.b.temporary(name);
      classBody.attributes.set(name, { variable, at });
    }
    this.b.write(variable ?? this.declare(name), value, at);
  }

  /** The expression itself, or for a name that is assigned once, what it is assigned. */
  definition(node: number): number {
    const variable = this.tree.type(node) === 'identifier' ? this.variable(this.tree.text(node)) : undefined;
    return (variable && this.soleValues.get(variable)) ?? node;
  }

  /** Whether this is a list, or a name that is somewhere given one. */
  isList(node: number): boolean {
    const variable = this.tree.type(node) === 'identifier' ? this.variable(this.tree.text(node)) : undefined;
    return variable ? this.lists.has(variable) : LISTS.has(this.tree.type(node));
  }

  /** The imported path that a name or `name.member` stands for. A built-in is its bare name; anything else is ''. */
  qualified(node: number): string {
    const { tree } = this;
    const isMember = tree.type(node) === 'attribute';
    const root = isMember ? tree.field(node, 'object') : node;
    if (tree.type(root) !== 'identifier') return '';
    const variable = this.variable(tree.text(root));
    const imported = variable ? this.imports.get(variable) : { module: tree.text(root) };
    if (!imported) return '';
    const path = imported.member === undefined ? imported.module : `${imported.module}.${imported.member}`;
    return isMember ? `${path}.${tree.text(tree.field(node, 'attribute'))}` : path;
  }

  /** Named children, without the backslashes that continue a line. */
  parts(node: number): number[] {
    return this.tree.children(node).filter((child) => this.tree.type(child) !== 'line_continuation');
  }

  /** Takes off parentheses. */
  bare(node: number): number {
    let inner = node;
    while (this.tree.type(inner) === 'parenthesized_expression') inner = this.parts(inner)[0] ?? NO_NODE;
    return inner;
  }
}
