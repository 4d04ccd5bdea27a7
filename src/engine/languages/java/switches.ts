// `switch`, as a statement and as an expression.
import type { CaseSpec, Variable } from '../../ir/builder.ts';
import type { Value } from '../../ir/instructions.ts';
import { NO_NODE } from '../syntax-tree.ts';
import type { Context } from './context.ts';
import { isDeclaredValue } from './names.ts';
import { matchPattern } from './patterns.ts';

function lowerTest(cx: Context, subject: Value, choice: number): Value {
  const { tree, b } = cx;
  if (tree.type(choice) === 'pattern') return matchPattern(cx, subject, tree.firstChild(choice));
  const name = tree.type(choice) === 'identifier' ? tree.text(choice) : undefined;
  // An enum's constants are named bare, and only the subject's type says whose they are.
  if (name && !isDeclaredValue(cx, name) && !cx.imports.statics.has(name)) return b.unknown([], choice);
  return b.binary('==', subject, cx.expression(choice), choice);
}

function testsOf(cx: Context, subject: Value, labels: number[]): (() => Value)[] {
  const { tree, b } = cx;
  if (labels.some((label) => /^default$|,\s*default$/.test(tree.text(label)))) return [];
  return labels.flatMap((label) => {
    const guard = tree.childOfType(label, 'guard');
    return tree
      .children(label)
      .filter((choice) => choice !== guard)
      .map((choice) => () => {
        const matches = lowerTest(cx, subject, choice);
        if (guard === NO_NODE) return matches;
        return b.logical('and', matches, () => cx.expression(tree.firstChild(guard)), label);
      });
  });
}

function casesOf(cx: Context, node: number, subject: Value, result?: Variable): CaseSpec[] {
  const { tree, b } = cx;
  return tree.children(tree.field(node, 'body')).map((group) => {
    const isRule = tree.type(group) === 'switch_rule';
    const children = tree.children(group);
    const labels = children.filter((child) => tree.type(child) === 'switch_label');
    const body = (): void => {
      for (const statement of children.slice(labels.length)) {
        if (result && isRule && tree.type(statement) === 'expression_statement') {
          b.write(result, cx.expression(tree.firstChild(statement)), statement);
        } else cx.statement(statement);
      }
    };
    return { tests: testsOf(cx, subject, labels), body, fallsThrough: !isRule };
  });
}

export function lowerSwitchStatement(cx: Context, node: number): void {
  const subject = cx.expression(cx.tree.field(node, 'condition'));
  cx.b.scoped(() => cx.b.switch(casesOf(cx, node, subject)));
}

export function lowerSwitchExpression(cx: Context, node: number): Value {
  const { tree, b, yieldTo } = cx;
  const subject = cx.expression(tree.field(node, 'condition'));
  const target = { label: `switch ${node}`, result: b.temporary() };
  const cases = casesOf(cx, node, subject, target.result);
  // The compiler has checked that the cases cover every value.
  if (cases.every(({ tests }) => tests.length > 0)) cases.push({ tests: [], body: () => b.throw(b.unknown([], node)) });
  cx.yieldTo = target;
  b.scoped(() => b.switch(cases, target.label));
  cx.yieldTo = yieldTo;
  return b.read(target.result, node);
}
