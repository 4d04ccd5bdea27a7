// Blocks, declarations and control flow.
import { NONE, type Value } from '../../ir/instructions.ts';
import { NO_NODE, type SyntaxTree } from '../syntax-tree.ts';
import { lowerClass, lowerEnum } from './classes.ts';
import type { Context, Node } from './context.ts';
import { lowerClosure } from './functions.ts';
import { bindStateSetter } from './jsx.ts';
import { declareExport, declareImport, lowerExport, publishLocals } from './modules.ts';
import { writeName } from './names.ts';
import { assign } from './patterns.ts';
import { boundNames, FUNCTION_DECLARATIONS } from './syntax.ts';
import { unroll } from './tables.ts';
import { lowerType, lowerTypeDeclaration, typeKey } from './types.ts';

const TYPE_DECLARATIONS = new Set(['interface_declaration', 'type_alias_declaration']);
const LOOPS = new Set(['for_statement', 'for_in_statement', 'while_statement', 'do_statement']);

/** The declaration inside `export …`, and the namespace that the grammar wraps as an expression. */
function declarationOf(tree: SyntaxTree, node: Node): Node {
  if (tree.type(node) === 'export_statement') return tree.field(node, 'declaration');
  const inner = tree.type(node) === 'expression_statement' ? tree.firstChild(node) : NO_NODE;
  return tree.type(inner) === 'internal_module' ? inner : node;
}

/** Declares a block's names and makes its functions, as both can be used above where they stand. */
function hoistDeclarations(cx: Context, nodes: Node[]): void {
  const { tree, b } = cx;
  const functions: Node[] = [];
  for (const node of nodes) {
    const declaration = declarationOf(tree, node);
    const type = tree.type(declaration);
    if (type === 'import_statement') declareImport(cx, node);
    else if (TYPE_DECLARATIONS.has(type)) b.declare(typeKey(tree.text(tree.field(declaration, 'name'))));
    else if (type !== 'variable_declaration') for (const name of boundNames(tree, declaration)) b.declare(name);
    if (FUNCTION_DECLARATIONS.has(type)) functions.push(declaration);
  }
  for (const node of nodes) if (tree.type(node) === 'export_statement') declareExport(cx, node);
  for (const fn of functions) {
    assign(
      cx,
      tree.field(fn, 'name'),
      b.descend(fn, () => lowerClosure(cx, fn)),
    );
  }
}

export function lowerStatements(cx: Context, nodes: Node[]): void {
  hoistDeclarations(cx, nodes);
  for (const node of nodes) lowerStatement(cx, node);
  for (const node of nodes) if (cx.tree.type(node) === 'export_statement') publishLocals(cx, node);
}

function lowerVariables(cx: Context, node: Node): void {
  const { tree, b } = cx;
  for (const declarator of tree.children(node)) {
    const given = tree.field(declarator, 'value');
    const type = lowerType(cx, tree.field(declarator, 'type'));
    if (given === NO_NODE && tree.type(node) === 'variable_declaration') continue;
    // A variable without a value is not the constant `undefined`: a callback may have set it by the time it is read.
    const value = given === NO_NODE ? b.unknown([], declarator) : cx.expression(given);
    assign(cx, tree.field(declarator, 'name'), b.typed(value, type, declarator), declarator);
    bindStateSetter(cx, tree.field(declarator, 'name'), given);
  }
}

function lowerNamespace(cx: Context, node: Node): void {
  const { tree, b } = cx;
  const outer = cx.namespace;
  const object = b.object(node);
  cx.namespace = b.temporary('namespace');
  b.write(cx.namespace, object, node);
  for (const name of boundNames(tree, node)) writeName(cx, name, object, node);
  lowerStatement(cx, tree.field(node, 'body'));
  cx.namespace = outer;
}

function lowerIf(cx: Context, root: Node): void {
  const { tree } = cx;
  const arms = [];
  let node = root;
  for (; tree.type(node) === 'if_statement'; node = tree.firstChild(tree.field(node, 'alternative'))) {
    const [condition, body] = [tree.field(node, 'condition'), tree.field(node, 'consequence')];
    arms.push({ condition: () => cx.expression(condition), body: () => lowerStatement(cx, body) });
  }
  cx.b.ifChain(arms, () => lowerStatement(cx, node));
}

function lowerForEach(cx: Context, node: Node, label: string | undefined): void {
  const { tree, b } = cx;
  const target = tree.field(node, 'left');
  const [right, body] = [tree.field(node, 'right'), tree.field(node, 'body')];
  const overKeys = tree.text(tree.field(node, 'operator')) === 'in';
  const kind = tree.text(tree.field(node, 'kind'));
  const lowerTurn = (item: Value): void =>
    b.scoped(() => {
      if (kind !== '' && kind !== 'var') for (const name of boundNames(tree, target)) b.declare(name);
      assign(cx, target, item);
      lowerStatement(cx, body);
    });
  if (!overKeys && unroll(cx, right, body, lowerTurn)) return;
  const iterated = cx.expression(right);
  const collection = tree.hasToken(node, 'await') ? b.invoke(iterated, '[Symbol.asyncIterator]', [], target) : iterated;
  b.loop({
    label,
    condition: () => b.unknown([], node),
    body: () => lowerTurn(overKeys ? b.key(collection, target) : b.element(collection, target)),
  });
}

function lowerLoop(cx: Context, node: Node, label?: string): void {
  const { tree, b } = cx;
  b.scoped(() => {
    if (tree.type(node) === 'for_in_statement') return lowerForEach(cx, node, label);
    const initializer = tree.field(node, 'initializer');
    if (initializer !== NO_NODE) lowerStatements(cx, [initializer]);
    const written = tree.field(node, 'condition');
    const condition = tree.type(written) === 'expression_statement' ? tree.firstChild(written) : written;
    const tests = tree.isNamed(condition) && tree.type(condition) !== 'empty_statement';
    b.loop({
      label,
      condition: tests ? () => cx.expression(condition) : undefined,
      body: () => lowerStatement(cx, tree.field(node, 'body')),
      update: () => lowerStatement(cx, tree.field(node, 'increment')),
      bodyFirst: tree.type(node) === 'do_statement',
    });
  });
}

function lowerSwitch(cx: Context, node: Node): void {
  const { tree, b } = cx;
  const subject = cx.expression(tree.field(node, 'value'));
  const cases = tree.children(tree.field(node, 'body'));
  const bodyOf = (arm: Node): Node[] => tree.fields(arm, 'body');
  const specs = cases.map((arm) => {
    const value = tree.field(arm, 'value');
    const body = (): void => {
      for (const statement of bodyOf(arm)) lowerStatement(cx, statement);
    };
    const tests = value === NO_NODE ? [] : [() => b.binary('==', subject, cx.expression(value), value)];
    return { tests, body, fallsThrough: true };
  });
  b.scoped(() => {
    hoistDeclarations(cx, cases.flatMap(bodyOf));
    b.switch(specs);
  });
}

function lowerTry(cx: Context, node: Node): void {
  const { tree, b } = cx;
  const [handler, finalizer] = [tree.field(node, 'handler'), tree.field(node, 'finalizer')];
  const bodyOf = (owner: Node) => (): void => lowerStatement(cx, tree.field(owner, 'body'));
  const recover = (exception: Value): void =>
    b.scoped(() => {
      const parameter = tree.field(handler, 'parameter');
      for (const name of boundNames(tree, parameter)) b.declare(name);
      if (parameter !== NO_NODE) assign(cx, parameter, exception);
      bodyOf(handler)();
    });
  const catches = handler === NO_NODE ? [] : [recover];
  b.try({ body: bodyOf(node), catches, finally: finalizer === NO_NODE ? undefined : bodyOf(finalizer) }, node);
}

function lowerLabelled(cx: Context, node: Node): void {
  const { tree, b } = cx;
  const [label, body] = [tree.text(tree.field(node, 'label')), tree.field(node, 'body')];
  if (LOOPS.has(tree.type(body))) lowerLoop(cx, body, label);
  else b.labelled(label, () => lowerStatement(cx, body));
}

function dispatch(cx: Context, node: Node): unknown {
  const { tree, b } = cx;
  const type = tree.type(node);
  switch (type) {
    case 'expression_statement':
      return dispatch(cx, tree.firstChild(node));
    case 'lexical_declaration':
    case 'variable_declaration':
    case 'using_declaration':
      return lowerVariables(cx, node);
    case 'statement_block':
      return b.scoped(() => lowerStatements(cx, tree.children(node)));
    case 'ERROR':
      return lowerStatements(cx, tree.children(node));
    case 'if_statement':
      return lowerIf(cx, node);
    case 'switch_statement':
      return lowerSwitch(cx, node);
    case 'try_statement':
      return lowerTry(cx, node);
    case 'labeled_statement':
      return lowerLabelled(cx, node);
    case 'with_statement':
      return lowerStatement(cx, tree.field(node, 'body'));
    case 'return_statement':
      return b.return(tree.firstChild(node) === NO_NODE ? NONE : cx.expression(tree.firstChild(node)));
    case 'throw_statement':
      return b.throw(cx.expression(tree.firstChild(node)));
    case 'break_statement':
      return b.break(tree.text(tree.field(node, 'label')) || undefined);
    case 'continue_statement':
      return b.continue(tree.text(tree.field(node, 'label')) || undefined);
    case 'class_declaration':
    case 'abstract_class_declaration':
      return lowerClass(cx, node);
    case 'enum_declaration':
      return assign(cx, tree.field(node, 'name'), lowerEnum(cx, node));
    case 'internal_module':
    case 'module':
      return lowerNamespace(cx, node);
    case 'export_statement':
      lowerStatement(cx, tree.field(node, 'declaration'));
      return lowerExport(cx, node);
    case '':
    case 'import_statement':
    case 'import_alias':
    case 'ambient_declaration':
    case 'function_signature':
    case 'empty_statement':
    case 'hash_bang_line':
      return undefined;
    default:
      if (LOOPS.has(type)) return lowerLoop(cx, node);
      if (TYPE_DECLARATIONS.has(type)) return lowerTypeDeclaration(cx, node);
      return FUNCTION_DECLARATIONS.has(type) ? undefined : cx.expression(node);
  }
}

function lowerStatement(cx: Context, node: Node): void {
  if (node !== NO_NODE) cx.b.descend(node, () => void dispatch(cx, node));
}
