import type { Language } from '../language.ts';
import { declaredGlobals, surveyBody } from './bindings.ts';
import { joinCommentRuns } from './comment-runs.ts';
import { Context } from './context.ts';
import { lowerExpression } from './expressions.ts';
import { linkPython } from './linker.ts';
import { PROJECT_FILE } from './published.ts';
import { PYTHON_RESPELLINGS } from './respellings.ts';
import { lowerStatement } from './statements.ts';

export const python: Language = {
  name: 'python',
  grammars: { '.py': 'tree-sitter-python.wasm' },
  forParser: joinCommentRuns,
  rereadings: () => [{ respellings: PYTHON_RESPELLINGS }],
  manifests: PROJECT_FILE,
  traits: {
    tests: { tools: /^(pytest|unittest|nose2?|hypothesis|django\.test|rest_framework\.test)\b/, functions: /^test/ },
    typesAreChecked: false,
    callConstructs: true,
    overloading: false,
    structuralInterfaces: false,
    emptyIsFalse: true,
    loopsGiveKeys: true,
    integerDivision: false,
  },
  link: linkPython,
  lower(tree, builder, path) {
    const context = new Context(tree, builder, path, { expression: lowerExpression, statement: lowerStatement });
    const globals = declaredGlobals(tree);
    for (const name of globals) context.declare(name, { shared: true });
    context.declareAll(surveyBody(tree, tree.root), globals, true);
    context.block(tree.root);
  },
};
