// Python decides a name's scope from the whole body that binds it, so each body is surveyed before it is lowered.
import { NO_NODE, type SyntaxTree } from '../syntax-tree.ts';

export interface Bindings {
  /** For each name, the node of every value that it is given: an import, an expression, or NO_NODE if neither. */
  names: Map<string, number[]>;
  globals: Set<string>;
  nonlocals: Set<string>;
  yields: boolean;
}

const GROUPS = new Set([
  'pattern_list',
  'tuple_pattern',
  'list_pattern',
  'list_splat_pattern',
  'as_pattern_target',
  'expression_list',
  'parenthesized_expression',
  'tuple',
  'list',
]);

/** The names that assigning to this target binds. */
export function targetNames(tree: SyntaxTree, target: number): string[] {
  const names: string[] = [];
  const pending = [target];
  for (const node of pending) {
    if (tree.type(node) === 'identifier') names.push(tree.text(node));
    else if (GROUPS.has(tree.type(node))) for (const child of tree.children(node)) pending.push(child);
  }
  return names;
}

/** The name that one item of an import statement binds. */
export function importedName(tree: SyntaxTree, item: number): string {
  return tree.text(tree.type(item) === 'aliased_import' ? tree.field(item, 'alias') : tree.firstChild(item));
}

/** The nodes below `root`, parents first. `enter` says whether to look inside a node. */
function walk(tree: SyntaxTree, root: number, enter: (node: number) => boolean): void {
  const pending = [root];
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    if (enter(node)) for (const child of tree.children(node)) pending.push(child);
  }
}

function capturedByPattern(tree: SyntaxTree, pattern: number): string[] {
  const names: string[] = [];
  walk(tree, pattern, (node) => {
    const [type, parent] = [tree.type(node), tree.type(tree.parent(node))];
    const isBareName = type === 'dotted_name' && parent !== 'class_pattern' && tree.children(node).length === 1;
    const isAlias = type === 'identifier' && (parent === 'as_pattern' || parent === 'splat_pattern');
    if (isBareName || isAlias) names.push(tree.text(node));
    return true;
  });
  return names;
}

export function surveyBody(tree: SyntaxTree, body: number): Bindings {
  const found: Bindings = { names: new Map(), globals: new Set(), nonlocals: new Set(), yields: false };
  const bind = (name: string, value = NO_NODE): void => {
    const values = found.names.get(name);
    if (values) values.push(value);
    else found.names.set(name, [value]);
  };
  const bindTarget = (target: number, value = NO_NODE): void => {
    for (const name of targetNames(tree, target)) bind(name, tree.type(target) === 'identifier' ? value : NO_NODE);
  };
  walk(tree, body, (node) => {
    switch (tree.type(node)) {
      case 'identifier':
      case 'lambda':
        return false;
      case 'function_definition':
      case 'class_definition':
        bind(tree.text(tree.field(node, 'name')));
        return false;
      case 'import_statement':
      case 'import_from_statement':
        for (const item of tree.fields(node, 'name')) bind(importedName(tree, item), item);
        return false;
      case 'global_statement':
        for (const name of tree.children(node)) found.globals.add(tree.text(name));
        return false;
      case 'nonlocal_statement':
        for (const name of tree.children(node)) found.nonlocals.add(tree.text(name));
        return false;
      case 'case_pattern':
        for (const name of capturedByPattern(tree, node)) bind(name);
        return false;
      case 'assignment':
        bindTarget(tree.field(node, 'left'), tree.field(node, 'right'));
        break;
      case 'augmented_assignment':
      case 'for_statement':
      case 'type_alias_statement':
        bindTarget(tree.field(node, 'left'));
        break;
      case 'named_expression':
        bindTarget(tree.field(node, 'name'));
        break;
      case 'as_pattern':
      case 'except_clause':
        bindTarget(tree.field(node, 'alias'));
        break;
      case 'yield':
        found.yields = true;
        break;
    }
    return true;
  });
  return found;
}

/** The names that any function of the file declares `global`. */
export function declaredGlobals(tree: SyntaxTree): Set<string> {
  const names = new Set<string>();
  if (!/\bglobal\s/.test(tree.source)) return names;
  walk(tree, tree.root, (node) => {
    if (tree.type(node) === 'global_statement') for (const name of tree.children(node)) names.add(tree.text(name));
    return tree.type(node) !== 'expression_statement';
  });
  return names;
}
