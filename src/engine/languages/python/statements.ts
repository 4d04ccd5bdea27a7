import { NONE, type Value } from '../../ir/instructions.ts';
import { NO_NODE } from '../syntax-tree.ts';
import { assign, lowerAssignment, lowerDelete } from './assignments.ts';
import { importedName } from './bindings.ts';
import { lowerClassDefinition } from './classes.ts';
import { iterate } from './collections.ts';
import type { Context } from './context.ts';
import { lowerFunctionDefinition, lowerMarker, type Marker } from './functions.ts';
import { lowerAugmented } from './operators.ts';
import { lowerMatch } from './patterns.ts';
import { literalText } from './strings.ts';

function lowerImport(context: Context, node: number): void {
  const { tree, b } = context;
  if (tree.childOfType(node, 'wildcard_import') !== NO_NODE) {
    b.link.imports.push({ path: tree.text(tree.field(node, 'module_name')), alias: '*' });
  }
  for (const item of tree.fields(node, 'name')) {
    const imported = context.importOf(item);
    if (imported) context.write(importedName(tree, item), context.importValue(imported, item), item);
  }
}

function lowerIf(context: Context, node: number): void {
  const { tree, b } = context;
  const clauses = [node, ...tree.fields(node, 'alternative')];
  const otherwise = tree.type(clauses.at(-1) ?? NO_NODE) === 'else_clause' ? clauses.pop() : undefined;
  b.ifChain(
    clauses.map((clause) => ({
      condition: () => context.expression(tree.field(clause, 'condition')),
      body: () => context.block(tree.field(clause, 'consequence')),
    })),
    () => context.block(tree.field(otherwise ?? NO_NODE, 'body')),
  );
}

function lowerLoop(context: Context, node: number): void {
  const { tree, b } = context;
  const otherwise = tree.field(tree.field(node, 'alternative'), 'body');
  const label = `loop at ${node}`;
  const body = (): void => {
    context.frame.breaks.push(otherwise === NO_NODE ? 1 : label);
    context.block(tree.field(node, 'body'));
    context.frame.breaks.pop();
  };
  const loop = (): void => {
    if (tree.type(node) === 'for_statement')
      iterate(context, node, context.expression(tree.field(node, 'right')), body);
    else b.loop({ condition: () => context.expression(tree.field(node, 'condition')), body });
    context.block(otherwise);
  };
  // `break` skips the `else`.
  if (otherwise === NO_NODE) loop();
  else b.labelled(label, loop);
}

function lowerTry(context: Context, node: number): void {
  const { tree, b } = context;
  const blockOf = (type: string): (() => void) | undefined => {
    const block = tree.childOfType(tree.childOfType(node, type), 'block');
    return block === NO_NODE ? undefined : () => context.block(block);
  };
  const catches = tree
    .children(node)
    .filter((child) => tree.type(child) === 'except_clause')
    .map((clause) => (exception: Value) => {
      const alias = Math.max(tree.field(clause, 'alias'), tree.field(tree.field(clause, 'value'), 'alias'));
      assign(context, alias, exception, alias);
      context.block(tree.childOfType(clause, 'block'));
    });
  const body = (): void => context.block(tree.field(node, 'body'));
  b.try({ body, catches, otherwise: blockOf('else_clause'), finally: blockOf('finally_clause') }, node);
}

function lowerWith(context: Context, node: number): void {
  const { tree, b } = context;
  for (const item of context.parts(tree.childOfType(node, 'with_clause'))) {
    const given = context.bare(tree.field(item, 'value'));
    const manager = context.expression(given);
    const alias = tree.field(given, 'alias');
    if (alias === NO_NODE) continue;
    // Most managers hand over themselves; the repo's own say what they hand over.
    const entered = b.invoke(manager, tree.hasToken(node, 'async') ? '__aenter__' : '__enter__', [], item);
    assign(context, alias, b.either([manager, entered], item), item);
  }
  context.block(tree.field(node, 'body'));
}

function lowerDefinition(context: Context, node: number, decorators: Marker[]): void {
  if (context.tree.type(node) === 'class_definition') lowerClassDefinition(context, node, decorators);
  else if (node !== NO_NODE) lowerFunctionDefinition(context, node, decorators);
}

function lowerDecorated(context: Context, node: number): void {
  const { tree } = context;
  const decorators = tree
    .children(node)
    .filter((child) => tree.type(child) === 'decorator')
    .map((decorator) => lowerMarker(context, tree.firstChild(decorator)));
  lowerDefinition(context, tree.field(node, 'definition'), decorators);
}

function lowerSimple(context: Context, node: number): void {
  const type = context.tree.type(node);
  if (type === 'assignment') lowerAssignment(context, node);
  else if (type === 'augmented_assignment') lowerAugmented(context, node);
  else if (literalText(context, node) === undefined) context.expression(node);
}

/** Whether the node names a parameter of the decorated function around it. */
function isHandlersParameter({ tree }: Context, node: number): boolean {
  if (tree.type(node) !== 'identifier') return false;
  let fn = node;
  while (fn !== tree.root && tree.type(fn) !== 'function_definition') fn = tree.parent(fn);
  if (fn === tree.root || tree.type(tree.parent(fn)) !== 'decorated_definition') return false;
  const nameOf = (parameter: number): string | undefined => /^\w+/.exec(tree.text(parameter))?.[0];
  return tree.children(tree.field(fn, 'parameters')).some((parameter) => nameOf(parameter) === tree.text(node));
}

function lowerExit(context: Context, node: number): void {
  const { tree, b, frame } = context;
  const [operand] = context.parts(node);
  const given = operand === undefined ? NONE : context.expression(operand);
  // A finding on a returned parameter should lie here, and not in the signature.
  const value = operand !== undefined && isHandlersParameter(context, operand) ? b.either([given], operand) : given;
  if (tree.type(node) === 'return_statement') b.return(frame.managed ? b.read(frame.managed, node) : value);
  else if (tree.type(node) === 'raise_statement') b.throw(value === NONE ? b.unknown([], node) : value);
  else b.if(b.unary('not', value, node), () => b.throw(b.unknown([], node)));
}

const nothing = (): void => {};

const statements: Record<string, (context: Context, node: number) => void> = {
  expression_statement: (context, node) => {
    for (const part of context.parts(node)) lowerSimple(context, part);
  },
  import_statement: lowerImport,
  import_from_statement: lowerImport,
  if_statement: lowerIf,
  for_statement: lowerLoop,
  while_statement: lowerLoop,
  try_statement: lowerTry,
  with_statement: lowerWith,
  match_statement: lowerMatch,
  function_definition: (context, node) => lowerDefinition(context, node, []),
  class_definition: (context, node) => lowerDefinition(context, node, []),
  decorated_definition: lowerDecorated,
  return_statement: lowerExit,
  raise_statement: lowerExit,
  assert_statement: lowerExit,
  delete_statement: lowerDelete,
  break_statement: ({ b, frame }) => b.break(frame.breaks.at(-1)),
  continue_statement: ({ b }) => b.continue(),
  exec_statement: (context, node) => {
    context.b.call(context.b.name('exec', node), [context.expression(context.tree.field(node, 'code'))], node);
  },
  // What the parser could not place may still hold whole statements.
  ERROR: (context, node) => context.block(node),
  block: (context, node) => context.block(node),
  pass_statement: nothing,
  global_statement: nothing,
  nonlocal_statement: nothing,
  future_import_statement: nothing,
  type_alias_statement: nothing,
};

export function lowerStatement(context: Context, node: number): void {
  (statements[context.tree.type(node)] ?? lowerSimple)(context, node);
}
