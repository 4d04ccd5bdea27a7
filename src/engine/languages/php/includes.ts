import type { Value } from '../../ir/instructions.ts';
import { type Context, construct } from './context.ts';
import { RETURNED, WILDCARD } from './names.ts';
import { concatenated, isStringPiece, stringOf } from './syntax.ts';
import { aroundInclude } from './variables.ts';

/** A path as far as the file spells it: `.` for the file's folder, and a wildcard for each other part. */
function pathPattern({ tree }: Context, expression: number): string {
  let node = expression;
  while (tree.type(node) === 'parenthesized_expression') node = tree.firstChild(node);
  const pieces = concatenated(tree, node).map((part) => {
    const text = tree.text(part);
    if (/^(__DIR__|dirname\s*\(\s*__FILE__\s*\))$/i.test(text)) return '.';
    if (/^dirname\s*\(\s*__DIR__\s*\)$/i.test(text)) return '..';
    if (text === 'DIRECTORY_SEPARATOR') return '/';
    const [, fromRoot] = /^\w+_path\s*\(\s*['"]([\w./-]+)['"]\s*\)$/.exec(text) ?? [];
    if (fromRoot) return `${WILDCARD}/${fromRoot}`;
    if (tree.type(part) !== 'encapsed_string') return stringOf(tree, part) ?? WILDCARD;
    return tree
      .children(part)
      .map((piece) => (isStringPiece(tree.type(piece)) ? tree.text(piece) : WILDCARD))
      .join('');
  });
  return pieces.join('');
}

export function lowerInclude(cx: Context, node: number): Value {
  const { b, tree } = cx;
  const operand = tree.firstChild(node);
  const path = pathPattern(cx, operand);
  b.link.imports.push({ path, alias: '' });
  const value = cx.expression(operand);
  if (path.includes(WILDCARD)) construct(cx, 'include', [value], node);
  aroundInclude(cx, node, () => b.call(b.import(path, node), [], node));
  const isUsed = tree.type(tree.parent(node)) !== 'expression_statement';
  return isUsed ? b.load(b.import(path, node), RETURNED, node) : b.unknown([], node);
}
