import { CONSTRUCTOR, NONE, type Value } from '../../ir/instructions.ts';
import { NO_NODE } from '../syntax-tree.ts';
import { lowerArguments } from './access.ts';
import type { Context } from './context.ts';
import { isClassDeclaration, nameOf } from './outline.ts';
import { bindLocal } from './patterns.ts';
import { lowerSwitchStatement } from './switches.ts';
import { declaredType, lowerType } from './types.ts';

const LOOPS = new Set(['for_statement', 'enhanced_for_statement', 'while_statement', 'do_statement']);

function declareLocal(cx: Context, declaration: number, declarator: number): void {
  const { tree, b } = cx;
  const variable = b.declare(nameOf(tree, declarator), { type: declaredType(cx, declaration, declarator) });
  const value = tree.field(declarator, 'value');
  if (value !== NO_NODE) b.write(variable, cx.expression(value), declarator);
}

function lowerIf(cx: Context, node: number): void {
  const { tree, b } = cx;
  const arms = [];
  let last = node;
  for (; tree.type(last) === 'if_statement'; last = tree.field(last, 'alternative')) {
    const [condition, body] = [tree.field(last, 'condition'), tree.field(last, 'consequence')];
    arms.push({ condition: () => cx.expression(condition), body: () => cx.statement(body) });
  }
  b.ifChain(arms, () => cx.statement(last));
}

function lowerLoop(cx: Context, node: number, label?: string): void {
  const { tree, b } = cx;
  const body = (): void => cx.statement(tree.field(node, 'body'));
  b.scoped(() => {
    if (tree.type(node) === 'enhanced_for_statement') {
      const collection = cx.expression(tree.field(node, 'value'));
      const eachElement = (): void => {
        const name = tree.field(node, 'name');
        bindLocal(cx, name, declaredType(cx, node), b.element(collection, name));
        body();
      };
      b.loop({ label, condition: () => b.unknown([], node), body: eachElement });
      return;
    }
    for (const init of tree.fields(node, 'init')) cx.statement(init);
    const condition = tree.field(node, 'condition');
    b.loop({
      label,
      body,
      bodyFirst: tree.type(node) === 'do_statement',
      condition: condition === NO_NODE ? undefined : () => cx.expression(condition),
      update: () => {
        for (const update of tree.fields(node, 'update')) cx.expression(update);
      },
    });
  });
}

function lowerCatch(cx: Context, clause: number, exception: Value): void {
  const { tree, b } = cx;
  const parameter = tree.childOfType(clause, 'catch_formal_parameter');
  const types = tree.children(tree.childOfType(parameter, 'catch_type')).map((type) => lowerType(cx, type));
  b.scoped(() => {
    const type = types.length > 1 ? b.either(types, parameter) : (types[0] ?? NONE);
    bindLocal(cx, tree.field(parameter, 'name'), type, exception);
    cx.statement(tree.field(clause, 'body'));
  });
}

function lowerTry(cx: Context, node: number): void {
  const { tree, b } = cx;
  const cleanUp = tree.childOfType(node, 'finally_clause');
  const body = (): void => {
    for (const resource of tree.children(tree.field(node, 'resources'))) {
      if (tree.field(resource, 'name') !== NO_NODE) declareLocal(cx, resource, resource);
    }
    cx.statement(tree.field(node, 'body'));
  };
  const catches = tree
    .children(node)
    .filter((child) => tree.type(child) === 'catch_clause')
    .map((clause) => (exception: Value) => lowerCatch(cx, clause, exception));
  const lowerCleanUp = cleanUp === NO_NODE ? undefined : () => cx.statement(tree.firstChild(cleanUp));
  b.try({ body: () => b.scoped(body), catches, finally: lowerCleanUp }, node);
}

function lowerLabelled(cx: Context, node: number): void {
  const [name = NO_NODE, body = NO_NODE] = cx.tree.children(node);
  const label = cx.tree.text(name);
  if (LOOPS.has(cx.tree.type(body))) lowerLoop(cx, body, label);
  else cx.b.labelled(label, () => cx.statement(body));
}

function lowerConstructorCall(cx: Context, node: number): void {
  const { tree, b } = cx;
  const args = lowerArguments(cx, node);
  if (tree.type(tree.field(node, 'constructor')) === 'this') b.invoke(b.self(node), CONSTRUCTOR, args, node);
  else b.invokeSuper(b.self(node), CONSTRUCTOR, args, node);
}

function lowerJump(cx: Context, node: number): void {
  const { tree, b } = cx;
  const operand = tree.firstChild(node);
  const type = tree.type(node);
  if (type === 'break_statement') b.break(tree.text(operand) || undefined);
  else if (type === 'continue_statement') b.continue(tree.text(operand) || undefined);
  else if (type === 'throw_statement') b.throw(cx.expression(operand));
  else if (type === 'return_statement') b.return(operand === NO_NODE ? NONE : cx.expression(operand));
  else if (cx.yieldTo && b.isLocal(cx.yieldTo.result)) {
    const { result, label } = cx.yieldTo;
    b.write(result, cx.expression(operand), node);
    b.break(label);
  }
}

function lowerOne(cx: Context, node: number): undefined {
  const { tree, b } = cx;
  const type = tree.type(node);
  const lowerChildren = (): void => {
    for (const child of tree.children(node)) cx.statement(child);
  };
  if (type === 'expression_statement') cx.expression(tree.firstChild(node));
  else if (type === 'local_variable_declaration') {
    for (const declarator of tree.fields(node, 'declarator')) declareLocal(cx, node, declarator);
  } else if (type === 'block' || type === 'constructor_body') b.scoped(lowerChildren);
  else if (type === 'if_statement') lowerIf(cx, node);
  else if (/^(return|throw|break|continue|yield)_statement$/.test(type)) lowerJump(cx, node);
  else if (LOOPS.has(type)) lowerLoop(cx, node);
  else if (type === 'try_statement' || type === 'try_with_resources_statement') lowerTry(cx, node);
  else if (type === 'switch_expression') lowerSwitchStatement(cx, node);
  else if (type === 'labeled_statement') lowerLabelled(cx, node);
  else if (type === 'explicit_constructor_invocation') lowerConstructorCall(cx, node);
  else if (type === 'synchronized_statement' || type === 'assert_statement' || type === 'ERROR') lowerChildren();
  else if (isClassDeclaration(tree, node)) cx.localClass(node);
  else cx.expression(node);
}

export function lowerStatement(cx: Context, node: number): void {
  if (cx.tree.isNamed(node)) cx.b.descend(node, () => lowerOne(cx, node));
}
