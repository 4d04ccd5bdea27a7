import { NONE, type Value } from '../../ir/instructions.ts';
import { NO_NODE } from '../syntax-tree.ts';
import { assign } from './assignments.ts';
import { type Context, construct } from './context.ts';
import { echo } from './expressions.ts';
import { RETURNED, sharedKey } from './names.ts';
import { isEcho } from './output.ts';
import { isDefinition } from './survey.ts';
import { numberOf, partsOf, sequenceOf } from './syntax.ts';
import { lowerType } from './types.ts';
import { declareGlobal, variableOf, writeShared } from './variables.ts';

type Lowering = (cx: Context, node: number) => void;

export function lowerStatement(cx: Context, node: number): void {
  const type = cx.tree.type(node);
  if (node === NO_NODE || isDefinition(type)) return;
  const lower = lowerings[type];
  cx.b.descend(node, () => (lower ? void lower(cx, node) : cx.expression(node)));
}

function block(cx: Context, node: number): void {
  for (const child of partsOf(cx.tree, node)) cx.statement(child);
}

function lowerIf(cx: Context, node: number): void {
  const { b, tree } = cx;
  const arms: number[] = [];
  let rest = node;
  while (tree.type(rest) === 'if_statement') {
    const alternatives = tree.fields(rest, 'alternative').filter((clause) => tree.type(clause).startsWith('else'));
    const otherwise = tree.type(alternatives.at(-1) ?? NO_NODE) === 'else_clause' ? alternatives.pop() : undefined;
    arms.push(rest);
    for (const arm of alternatives) arms.push(arm);
    rest = tree.field(otherwise ?? NO_NODE, 'body');
  }
  b.ifChain(
    arms.map((arm) => ({
      condition: () => cx.expression(tree.field(arm, 'condition')),
      body: () => cx.statement(tree.field(arm, 'body')),
    })),
    () => cx.statement(rest),
  );
}

function lowerSwitch(cx: Context, node: number): void {
  const { b, tree } = cx;
  const condition = tree.field(node, 'condition');
  const isChain = /^\(\s*true\s*\)$/i.test(tree.text(condition));
  const subject = cx.expression(condition);
  const cases = partsOf(tree, tree.field(node, 'body')).map((clause) => {
    const value = tree.field(clause, 'value');
    const test = (): Value => (isChain ? cx.expression(value) : b.binary('==', subject, cx.expression(value), value));
    return {
      tests: value === NO_NODE ? [] : [test],
      fallsThrough: true,
      body: () => {
        for (const child of partsOf(tree, clause)) if (child !== value) cx.statement(child);
      },
    };
  });
  b.switch(cases);
}

function lowerLoop(cx: Context, node: number): void {
  const { b, tree } = cx;
  const all = (field: string): Value[] => sequenceOf(tree, tree.field(node, field)).map(cx.expression);
  all('initialize');
  b.loop({
    condition: tree.field(node, 'condition') === NO_NODE ? undefined : () => all('condition').at(-1) as Value,
    body: () => {
      for (const child of tree.fields(node, 'body')) if (tree.isNamed(child)) cx.statement(child);
    },
    update: () => all('update'),
    bodyFirst: tree.type(node) === 'do_statement',
  });
}

function lowerForeach(cx: Context, node: number): void {
  const { b, tree } = cx;
  const [source = NO_NODE, target = NO_NODE] = partsOf(tree, node);
  const [key = NO_NODE, value = NO_NODE] = tree.type(target) === 'pair' ? tree.children(target) : [NO_NODE, target];
  const array = cx.expression(source);
  b.loop({
    condition: () => b.unknown([], node),
    body: () => {
      if (key !== NO_NODE) assign(cx, key, b.key(array, key), key);
      assign(cx, value, b.element(array, value), value);
      cx.statement(tree.field(node, 'body'));
      if (tree.type(value) === 'by_ref') b.storeIndex(array, b.unknown([], value), cx.expression(value), value);
    },
  });
}

function lowerTry(cx: Context, node: number): void {
  const { b, tree } = cx;
  const body = (owner: number) => (): void => cx.statement(tree.field(owner, 'body'));
  const cleanUp = tree.childOfType(node, 'finally_clause');
  const catches = tree
    .children(node)
    .filter((clause) => tree.type(clause) === 'catch_clause')
    .map((clause) => (exception: Value) => {
      const type = lowerType(cx, tree.firstChild(tree.field(clause, 'type')));
      assign(cx, tree.field(clause, 'name'), b.typed(exception, type, clause), clause);
      body(clause)();
    });
  b.try({ body: body(node), catches, finally: cleanUp === NO_NODE ? undefined : body(cleanUp) }, node);
}

function lowerReturn(cx: Context, node: number): void {
  const { b, tree } = cx;
  const [operand] = partsOf(tree, node);
  const value = operand === undefined ? NONE : cx.expression(operand);
  if (!cx.frame.outer && value !== NONE) b.store(b.module(node), RETURNED, value, node);
  b.return(value);
}

/** A static variable outlives the call, so it is kept on the file's module object. */
function lowerStatic(cx: Context, node: number): void {
  const { b, tree, frame } = cx;
  for (const declaration of partsOf(tree, node)) {
    const name = tree.text(tree.field(declaration, 'name'));
    const key = `static ${name}`;
    const kept = b.load(b.module(declaration), key, declaration);
    const start = b.either([kept, cx.expression(tree.field(declaration, 'value'))], declaration);
    b.write(variableOf(cx, frame, name), start, declaration);
    frame.mirrors.set(name, (value, at) => b.store(b.module(at), key, value, at));
    b.store(b.module(declaration), key, start, declaration);
  }
}

function lowerConstants(cx: Context, node: number): void {
  const { tree } = cx;
  for (const element of partsOf(tree, node)) {
    const [name = NO_NODE, value = NO_NODE] = tree.children(element);
    writeShared(cx, sharedKey('const', cx.namespace.declared(tree.text(name))), cx.expression(value), element);
  }
}

function lowerUnset(cx: Context, node: number): void {
  const { b, tree } = cx;
  for (const target of partsOf(tree, node)) {
    const isNested = tree.type(target) === 'subscript_expression' && tree.type(target + 1) !== 'variable_name';
    if (!isNested) assign(cx, target, b.unknown([], target), target);
  }
}

function levels({ tree }: Context, node: number): number {
  return numberOf(tree, tree.childOfType(node, 'integer')) || 1;
}

const nothing = (): void => {};

const lowerings: Record<string, Lowering> = {
  program: block,
  compound_statement: block,
  colon_block: block,
  declare_statement: block,
  ERROR: block,
  expression_statement: (cx, node) =>
    isEcho(cx.tree, node) ? echo(cx, node) : cx.expression(cx.tree.firstChild(node)),
  echo_statement: echo,
  exit_statement: (cx, node) => construct(cx, 'exit', partsOf(cx.tree, node).map(cx.expression), node),
  if_statement: lowerIf,
  switch_statement: lowerSwitch,
  while_statement: lowerLoop,
  do_statement: lowerLoop,
  for_statement: lowerLoop,
  foreach_statement: lowerForeach,
  try_statement: lowerTry,
  return_statement: lowerReturn,
  break_statement: (cx, node) => cx.b.break(levels(cx, node)),
  continue_statement: (cx, node) => cx.b.continue(levels(cx, node)),
  function_static_declaration: lowerStatic,
  const_declaration: lowerConstants,
  unset_statement: lowerUnset,
  global_declaration: (cx, node) => {
    for (const variable of partsOf(cx.tree, node)) declareGlobal(cx, cx.tree.text(variable), variable);
  },
  namespace_definition: (cx, node) => {
    cx.namespace = cx.file.namespaces.get(node) ?? cx.namespace;
    cx.statement(cx.tree.field(node, 'body'));
  },
  namespace_use_declaration: nothing,
  goto_statement: nothing,
  named_label_statement: nothing,
  php_tag: nothing,
  text: nothing,
  text_interpolation: nothing,
};
