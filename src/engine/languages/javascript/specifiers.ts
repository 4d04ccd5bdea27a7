// The module that `require(…)` or `import(…)` names, when its argument is built and not written out.
import type { SyntaxTree } from '../syntax-tree.ts';
import { memberKey, stringOf, templateParts, unwrap } from './syntax.ts';

/** Stands for the unknown part of a specifier. The linker then takes each file that fits. */
export const WILDCARD = '*';
const MAX_DEPTH = 6;

function sketch(tree: SyntaxTree, argument: number, depth: number): string {
  const node = unwrap(tree, argument);
  const part = (child: number): string => (depth < MAX_DEPTH ? sketch(tree, child, depth + 1) : WILDCARD);
  switch (tree.type(node)) {
    case 'string':
      return stringOf(tree, node) ?? '';
    case 'identifier':
      return tree.text(node) === '__dirname' ? '.' : WILDCARD;
    case 'template_string': {
      const { texts, holes } = templateParts(tree, node);
      return holes.map((hole, index) => texts[index] + part(hole)).join('') + texts.at(-1);
    }
    case 'binary_expression':
      return tree.hasToken(node, '+') ? part(tree.field(node, 'left')) + part(tree.field(node, 'right')) : WILDCARD;
    case 'call_expression': {
      const method = memberKey(tree, tree.field(node, 'function')) ?? tree.text(tree.field(node, 'function'));
      const joins = method === 'join' || method === 'resolve';
      return joins ? tree.children(tree.field(node, 'arguments')).map(part).join('/') : WILDCARD;
    }
    default:
      return WILDCARD;
  }
}

export function isRequire(tree: SyntaxTree, call: number): boolean {
  const callee = unwrap(tree, tree.field(call, 'function'));
  return tree.type(callee) === 'import' || (tree.type(callee) === 'identifier' && tree.text(callee) === 'require');
}

/** The module that an expression such as `await import('x')` is, when its name is written out. */
export function requiredModule(tree: SyntaxTree, expression: number): string | undefined {
  const call = unwrap(tree, expression);
  return isRequire(tree, call) ? stringOf(tree, tree.firstChild(tree.field(call, 'arguments'))) : undefined;
}

/** Undefined when too little is known to name any file. */
export function specifierOf(tree: SyntaxTree, argument: number): string | undefined {
  const specifier = sketch(tree, argument, 0);
  const wildcards = specifier.split(WILDCARD).length - 1;
  return wildcards === 0 || (wildcards === 1 && specifier.startsWith('.')) ? specifier : undefined;
}
