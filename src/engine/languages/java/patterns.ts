// Type and record patterns, in `instanceof` and in `case`.
import { NONE, type Value } from '../../ir/instructions.ts';
import { NO_NODE } from '../syntax-tree.ts';
import type { Context } from './context.ts';
import { isClassDeclaration, nameOf, parameterNodes } from './outline.ts';
import { lowerType, outerClassOf } from './types.ts';

export function bindLocal({ tree, b }: Context, name: number, type: Value, value: Value, at = name): void {
  b.write(b.declare(tree.text(name), { type }), value, at);
}

/** The component names of a record that this file declares. */
function componentsOf(cx: Context, record: string): string[] {
  const { tree } = cx;
  const declaration =
    outerClassOf(cx, record)?.nested.get(record) ??
    tree.children(tree.root).find((node) => isClassDeclaration(tree, node) && nameOf(tree, node) === record);
  return parameterNodes(tree, declaration ?? NO_NODE).map((component) => nameOf(tree, component));
}

/** Declares the pattern's variables, and gives the condition that the subject matches. */
export function matchPattern(cx: Context, subject: Value, pattern: number): Value {
  const { tree, b } = cx;
  const [typeNode = NO_NODE, second = NO_NODE] = tree.children(pattern);
  const type = lowerType(cx, typeNode);
  if (tree.type(second) === 'identifier') bindLocal(cx, second, type, subject);
  if (tree.type(second) === 'record_pattern_body') {
    const record = b.typed(subject, type, pattern);
    const names = componentsOf(cx, tree.text(typeNode));
    tree.children(second).forEach((component, index) => {
      const name = names[index];
      const value = name ? b.load(record, name, component) : b.element(record, component);
      b.descend(component, () => matchPattern(cx, value, component));
    });
  }
  return type === NONE ? b.unknown([], pattern) : b.binary('is', subject, type, pattern);
}

export function lowerInstanceOf(cx: Context, node: number): Value {
  const { tree, b } = cx;
  const subject = cx.expression(tree.field(node, 'left'));
  const pattern = tree.field(node, 'pattern');
  if (pattern !== NO_NODE) return matchPattern(cx, subject, pattern);
  const type = lowerType(cx, tree.field(node, 'right'));
  const name = tree.field(node, 'name');
  if (name !== NO_NODE) bindLocal(cx, name, type, subject);
  return type === NONE ? b.unknown([], node) : b.binary('is', subject, type, node);
}
