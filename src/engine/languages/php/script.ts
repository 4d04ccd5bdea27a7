// The top level of a file: its functions and classes first, as PHP hoists them, and then its statements.
import type { Builder } from '../../ir/builder.ts';
import type { SyntaxTree } from '../syntax-tree.ts';
import { lowerClass } from './classes.ts';
import type { Context } from './context.ts';
import { lowerExpression } from './expressions.ts';
import { lowerFunction } from './functions.ts';
import { EXTRACTED, ITSELF, type Namespace, PAGE, RUN, SERVES, sharedKey } from './names.ts';
import { lowerStatement } from './statements.ts';
import { isSuperglobal, surveyBody, surveyFile } from './survey.ts';
import { declareGlobal, newFrame, shareVariables, startVariables, writeShared } from './variables.ts';

const INPUTS = ['$_GET', '$_POST', '$_REQUEST', '$_COOKIE', '$_FILES', '$_SESSION'];

/** A web server runs a script by its path. Only the linker can tell a page from a part that pages include. */
function exportPage({ b, tree, frame }: Context): void {
  const { root } = tree;
  const { variables, unsetAfter, echoes } = frame.survey;
  const readsInput =
    INPUTS.some((name) => variables.has(name)) || (variables.size > 0 && tree.source.includes('php://input'));
  // A page that reads no input may still show what is stored.
  const isShown = unsetAfter.size > 0 && echoes;
  if (readsInput || isShown) b.declare(SERVES, { shared: true });
  else if (unsetAfter.size === 0) return;
  const run = b.function({}, root, () => b.call(b.import(ITSELF, root), [], root));
  b.write(b.declare(RUN, { shared: true }), b.closure(run, root), root);
  b.store(b.module(root), PAGE, b.name(PAGE, root), root);
}

export function lowerScript(tree: SyntaxTree, b: Builder): void {
  const file = surveyFile(tree);
  const survey = surveyBody(tree, tree.root);
  const globalNamespace = file.namespaces.get(tree.root) as Namespace;
  const cx: Context = {
    tree,
    b,
    file,
    namespace: globalNamespace,
    class: undefined,
    frame: newFrame(survey, undefined),
    shared: new Map(),
    unshared: new Set(),
    blank: new Set(),
    expression: (node) => lowerExpression(cx, node),
    statement: (node) => lowerStatement(cx, node),
  };
  const definitions = file.definitions.map(({ node, namespace }) => {
    const name = namespace.declared(tree.text(tree.field(node, 'name')));
    const isFunction = tree.type(node) === 'function_definition';
    return { node, namespace, name, isFunction, key: sharedKey(isFunction ? 'function' : 'class', name) };
  });
  const variables = [...new Set([...survey.assigned, ...survey.mutated])].filter((name) => !isSuperglobal(name));
  const constants = file.constants.map((name) => sharedKey('const', name));
  const extracted = /\bextract\s*\(/.test(tree.source) ? [EXTRACTED] : [];
  for (const key of [...definitions.map(({ key }) => key), ...constants, ...variables, ...file.globals, ...extracted]) {
    cx.shared.set(key, b.declare(key, { shared: true }));
  }

  for (const { node, namespace, name, isFunction, key } of definitions) {
    cx.namespace = namespace;
    writeShared(cx, key, isFunction ? b.closure(lowerFunction(cx, node), node) : lowerClass(cx, node, name), node);
  }
  exportPage(cx);
  cx.namespace = globalNamespace;
  for (const name of file.globals) if (survey.variables.has(name)) declareGlobal(cx, name, tree.root);
  startVariables(cx);
  cx.statement(tree.root);
  shareVariables(cx, variables, tree.root);
}
