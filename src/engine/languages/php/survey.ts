// What must be known of a file, and of a function, before it is lowered.
import { NO_NODE, type SyntaxTree } from '../syntax-tree.ts';
import { Namespace } from './names.ts';
import { isEcho, PageCursor } from './output.ts';
import { argumentNodes, calledName, isFunction, literalKey, stringOf } from './syntax.ts';

const CLASSES = new Set(['class_declaration', 'interface_declaration', 'trait_declaration', 'enum_declaration']);
const INCLUDES = new Set(['include', 'include_once', 'require', 'require_once'].map((word) => `${word}_expression`));
const SUPERGLOBAL = /^\$_(GET|POST|REQUEST|COOKIE|SERVER|FILES|SESSION|ENV)$/;

export const isSuperglobal = (name: string): boolean => SUPERGLOBAL.test(name);
export const isDefinition = (type: string): boolean => type === 'function_definition' || CLASSES.has(type);

export interface FileSurvey {
  /** By the node that opens it; the file starts in the one under its root. */
  namespaces: Map<number, Namespace>;
  /** Functions and classes, however deeply they stand: all are global once they have run. */
  definitions: { node: number; namespace: Namespace }[];
  constants: string[];
  /** The variables that functions reach with `global` or `$GLOBALS`. */
  globals: Set<string>;
  /** The positions that functions and methods take by reference, by lower-case name. */
  references: Map<string, number[]>;
  page: PageCursor;
  /** Where each comment starts, by where it ends. */
  commentStarts: Map<number, number>;
}

/** The variable that `$GLOBALS['name']` stands for. */
export function globalAt(tree: SyntaxTree, node: number): string | undefined {
  if (tree.type(node) !== 'subscript_expression' || tree.type(node + 1) !== 'variable_name') return undefined;
  const key = tree.text(node + 1) === '$GLOBALS' ? literalKey(tree, tree.children(node)[1] ?? NO_NODE) : undefined;
  return key === undefined ? undefined : `$${key}`;
}

/** `$_GET['id']` is kept as a variable of its own, so a check or a rewrite of it holds for later reads. */
export function inputAt(tree: SyntaxTree, node: number): { array: string; key: string; name: string } | undefined {
  if (tree.type(node) !== 'subscript_expression' || tree.type(node + 1) !== 'variable_name') return undefined;
  const array = tree.text(node + 1);
  const key = isSuperglobal(array) ? literalKey(tree, tree.children(node)[1] ?? NO_NODE) : undefined;
  return key === undefined ? undefined : { array, key, name: `${array}[${key}]` };
}

function noteReferences(tree: SyntaxTree, node: number, { references }: FileSurvey): void {
  const positions = tree
    .children(tree.field(node, 'parameters'))
    .flatMap((parameter, index) => (tree.field(parameter, 'reference_modifier') === NO_NODE ? [] : index));
  if (positions.length > 0) references.set(tree.text(tree.field(node, 'name')).toLowerCase(), positions);
}

export function surveyFile(tree: SyntaxTree): FileSurvey {
  let namespace = new Namespace('');
  const survey: FileSurvey = {
    namespaces: new Map([[tree.root, namespace]]),
    definitions: [],
    constants: [],
    globals: new Set(),
    references: new Map(),
    page: new PageCursor(),
    commentStarts: new Map(tree.comments.map(({ start, end }) => [end, start])),
  };
  for (let node = tree.root, end = tree.after(node); node < end; node++) {
    const type = tree.type(node);
    if (isDefinition(type)) survey.definitions.push({ node, namespace });
    if (isEcho(tree, node)) survey.page.echo(tree, node);
    switch (type) {
      case 'namespace_definition':
        namespace = new Namespace(tree.text(tree.field(node, 'name')));
        survey.namespaces.set(node, namespace);
        break;
      case 'namespace_use_declaration':
        namespace.use(tree, node);
        break;
      case 'function_definition':
      case 'method_declaration':
        noteReferences(tree, node, survey);
        break;
      case 'const_element':
        if (!tree.type(tree.parent(tree.parent(node))).endsWith('declaration_list')) {
          survey.constants.push(namespace.declared(tree.text(tree.firstChild(node))));
        }
        break;
      case 'function_call_expression':
        if (calledName(tree, node) === 'define') {
          survey.constants.push(stringOf(tree, argumentNodes(tree, node)[0] ?? NO_NODE) ?? '');
        }
        break;
      case 'global_declaration':
        for (const variable of tree.children(node)) survey.globals.add(tree.text(variable));
        break;
      case 'subscript_expression': {
        const name = globalAt(tree, node);
        if (name) survey.globals.add(name);
        break;
      }
      case 'text':
        survey.page.write(tree.text(node));
    }
  }
  return survey;
}

export interface BodySurvey {
  /** The first mention of each variable. */
  variables: Map<string, number>;
  /** The first mention of each entry of a superglobal. */
  inputs: Map<string, number>;
  assigned: Set<string>;
  /** Arrays that are changed in place. */
  mutated: Set<string>;
  called: Set<string>;
  /** By `include`: the variables that are first used, without being assigned, between it and the next. */
  unsetAfter: Map<number, string[]>;
  lastInclude: number;
  echoes: boolean;
  yields: boolean;
}

export function isAssigned(tree: SyntaxTree, node: number): boolean {
  const parent = tree.parent(node);
  return tree.type(parent) === 'assignment_expression' && parent + 1 === node;
}

function noteVariable(tree: SyntaxTree, node: number, survey: BodySurvey): void {
  const name = tree.text(node);
  const parent = tree.parent(node);
  if (!survey.variables.has(name)) {
    survey.variables.set(name, node);
    if (!isAssigned(tree, node)) survey.unsetAfter.get(survey.lastInclude)?.push(name);
  }
  if (isAssigned(tree, node)) survey.assigned.add(name);
  if (tree.type(parent) === 'function_call_expression') survey.called.add(name);
  let outer = node;
  while (tree.type(outer - 1) === 'subscript_expression' && tree.parent(outer) === outer - 1) outer--;
  if (outer !== node && tree.type(outer - 1).endsWith('assignment_expression')) survey.mutated.add(name);
  const input = inputAt(tree, parent);
  if (input && !survey.inputs.has(input.name)) survey.inputs.set(input.name, parent);
}

/** Leaves out the functions and classes inside, except arrow functions, which see the variables around them. */
export function surveyBody(tree: SyntaxTree, body: number): BodySurvey {
  const survey: BodySurvey = {
    variables: new Map(),
    inputs: new Map(),
    assigned: new Set(),
    mutated: new Set(),
    called: new Set(),
    unsetAfter: new Map(),
    lastInclude: NO_NODE,
    echoes: false,
    yields: false,
  };
  for (let node = body, end = tree.after(body); node < end; ) {
    const type = tree.type(node);
    survey.echoes ||= isEcho(tree, node);
    if (type === 'variable_name') noteVariable(tree, node, survey);
    else if (type === 'yield_expression') survey.yields = true;
    else if (INCLUDES.has(type)) {
      survey.lastInclude = node;
      survey.unsetAfter.set(node, []);
    } else if (type === 'anonymous_function') {
      for (const used of tree.children(tree.childOfType(node, 'anonymous_function_use_clause'))) {
        noteVariable(tree, tree.type(used) === 'by_ref' ? tree.firstChild(used) : used, survey);
      }
    }
    const isApart = type !== 'arrow_function' && (isFunction(type) || type.endsWith('declaration_list'));
    node = isApart ? tree.after(node) : node + 1;
  }
  return survey;
}
