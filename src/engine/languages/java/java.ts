import type { Builder } from '../../ir/builder.ts';
import type { Language } from '../language.ts';
import { NO_NODE, type SyntaxTree } from '../syntax-tree.ts';
import { lowerClass } from './classes.ts';
import type { Context } from './context.ts';
import { lowerExpression } from './expressions.ts';
import { importModule, readImports } from './imports.ts';
import { DEPLOYMENT_FILE } from './manifests.ts';
import { isClassDeclaration } from './outline.ts';
import { JAVA_RESPELLINGS } from './respellings.ts';
import { lowerStatement } from './statements.ts';

function lower(tree: SyntaxTree, b: Builder): void {
  const cx: Context = {
    tree,
    b,
    imports: readImports(tree, b),
    owner: undefined,
    typeParameters: new Map(),
    yieldTo: undefined,
    expression: (node) => lowerExpression(cx, node),
    statement: (node) => lowerStatement(cx, node),
    localClass: (node) => b.descend(node, () => lowerClass(cx, node, false)),
  };
  if (tree.errorCount === 0 && tree.childOfType(tree.root, 'method_declaration') !== NO_NODE) {
    importModule(b, 'java.base');
    lowerClass(cx, tree.root, true);
    return;
  }
  const declarations = tree
    .children(tree.root)
    .flatMap((node) => (tree.type(node) === 'ERROR' ? tree.children(node) : [node]))
    .filter((node) => isClassDeclaration(tree, node));
  for (const node of declarations) lowerClass(cx, node, true);
}

export const java: Language = {
  name: 'java',
  grammars: { '.java': 'tree-sitter-java.wasm' },
  rereadings: () => [{ respellings: JAVA_RESPELLINGS }],
  manifests: DEPLOYMENT_FILE,
  traits: {
    tests: {
      files: /^(?!(.*\/)?src\/main\/)(.*\/)?src\/(test|it|testFixtures|\w+Test)\//,
      tools: /^(org\.(junit|testng)|junit|io\.cucumber)\b/,
    },
    typesAreChecked: true,
    callConstructs: false,
    overloading: true,
    structuralInterfaces: false,
    emptyIsFalse: false,
    integerDivision: true,
    borrowsAnnotations: true,
  },
  link: async (context) => (await import('./linker.ts')).linkJava(context),
  lower,
};
