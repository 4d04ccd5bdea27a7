// JavaScript and TypeScript, with JSX, as one language.
import type { Builder } from '../../ir/builder.ts';
import type { Language } from '../language.ts';
import type { Rereading } from '../respelling.ts';
import type { SyntaxTree } from '../syntax-tree.ts';
import type { Context } from './context.ts';
import { lowerExpression } from './expressions.ts';
import { declareHoisted } from './functions.ts';
import { ModuleLinker } from './linker.ts';
import { regroupSuffixes } from './misreadings.ts';
import { declareGlobals, EXPORTS } from './names.ts';
import { FLOW_RESPELLINGS, TYPESCRIPT_RESPELLINGS, withoutAmpersands, withoutTagTypes } from './respellings.ts';
import { lowerStatements } from './statements.ts';
import { surveyFile } from './survey.ts';

const JAVASCRIPT = 'tree-sitter-javascript.wasm';
const TYPESCRIPT = 'tree-sitter-typescript.wasm';
const TSX = 'tree-sitter-tsx.wasm';

const isTypeScript = (extension: string): boolean => extension.includes('ts');

/** TSX's grammar knows more of JavaScript than JavaScript's does, and most of Flow's types. */
function rereadings(extension: string): Rereading[] {
  if (isTypeScript(extension)) return [{ respellings: TYPESCRIPT_RESPELLINGS }];
  return [
    { grammar: TSX, respellings: TYPESCRIPT_RESPELLINGS },
    { grammar: TSX, respellings: [...FLOW_RESPELLINGS, ...TYPESCRIPT_RESPELLINGS] },
  ];
}

function lower(tree: SyntaxTree, b: Builder): void {
  regroupSuffixes(tree, b);
  const { root } = tree;
  const cx: Context = {
    tree,
    b,
    survey: surveyFile(tree),
    computed: new Map(),
    exported: new Map(),
    globals: new Map(),
    tables: new Map(),
    namespace: undefined,
    expression: (node) => lowerExpression(cx, node),
    statements: (nodes) => lowerStatements(cx, nodes),
  };
  b.store(b.module(root), EXPORTS, b.object(root), root);
  declareGlobals(cx);
  declareHoisted(cx, root);
  cx.statements(tree.children(root));
}

export const javascript: Language = {
  name: 'javascript',
  grammars: {
    '.js': JAVASCRIPT,
    '.jsx': JAVASCRIPT,
    '.mjs': JAVASCRIPT,
    '.cjs': JAVASCRIPT,
    '.ts': TYPESCRIPT,
    '.mts': TYPESCRIPT,
    '.cts': TYPESCRIPT,
    '.tsx': TSX,
  },
  manifests: /(?:^|\/)(?:package|[^/]*[jt]sconfig[^/]*|[^/]*[jt]sconfig[^/]*\/[^/]+|typescript-config\/[^/]+)\.json$/,
  traits: {
    tests: {
      tools:
        /^(describe|it|test|suite|jest|vi|cy|QUnit|vitest|mocha|chai|ava|tape?|uvu|supertest|(node|bun):test|@jest\/.*|@playwright\/test|@testing-library\/.*)$/,
    },
    typesAreChecked: false,
    callConstructs: false,
    overloading: false,
    structuralInterfaces: false,
    emptyIsFalse: false,
    integerDivision: false,
    exportsKey: 'exports',
  },
  forParser: (text, extension) => withoutAmpersands(isTypeScript(extension) ? withoutTagTypes(text) : text),
  rereadings,
  lower,
  link: (context) => new ModuleLinker(context),
};
