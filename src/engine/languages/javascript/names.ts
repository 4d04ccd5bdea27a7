// Reading and writing names: variables, imports, the CommonJS pair and the global object.
import type { Variable } from '../../ir/builder.ts';
import type { Value } from '../../ir/instructions.ts';
import type { Context, Node } from './context.ts';
import { GLOBAL_OBJECTS, withoutCasts } from './syntax.ts';

/** The key of a module object that holds what the file exports. */
export const EXPORTS = 'exports';

/** An assignment to one of these does not make it the file's own variable. */
const HOST_NAMES = new Set([
  ...GLOBAL_OBJECTS,
  ...['module', EXPORTS, 'require', 'process', 'location', 'document', 'fetch', 'onmessage', 'URL', 'Promise', '$'],
]);

export function declareGlobals({ b, survey, globals }: Context): void {
  // In a scope of their own, since even this file reaches them through the linker.
  b.scoped(() => {
    for (const name of survey.globals) if (!HOST_NAMES.has(name)) globals.set(name, b.declare(name, { shared: true }));
  });
  for (const name of survey.assigned) if (!HOST_NAMES.has(name) && !globals.has(name)) b.declare(name);
}

export function exportsObject({ b }: Context, at: Node): Value {
  return b.load(b.module(at), EXPORTS, at);
}

export function readVariable(cx: Context, variable: Variable, at: Node): Value {
  return cx.computed.get(variable)?.(at) ?? cx.b.read(variable, at);
}

export function readName(cx: Context, name: string, at: Node): Value {
  const { b } = cx;
  const variable = b.lookup(name);
  if (variable) return readVariable(cx, variable, at);
  if (name === 'module') return b.module(at);
  if (name === EXPORTS) return exportsObject(cx, at);
  return name === 'undefined' ? b.constant(null, at) : b.name(name, at);
}

export function writeGlobal({ b, globals }: Context, name: string, value: Value, at: Node): void {
  const variable = globals.get(name);
  if (variable) b.write(variable, value, at);
  else b.store(b.name('globalThis', at), name, value, at);
}

export function writeName(cx: Context, name: string, value: Value, at: Node): void {
  const variable = cx.b.lookup(name);
  if (!variable) {
    if (name !== EXPORTS) writeGlobal(cx, name, value, at);
    return;
  }
  cx.b.write(variable, value, at);
  for (const key of cx.exported.get(variable) ?? []) cx.b.store(exportsObject(cx, at), key, value, at);
}

export function isGlobalObject({ tree, b }: Context, node: Node): boolean {
  const inner = withoutCasts(tree, node);
  if (tree.type(inner) !== 'identifier') return false;
  const name = tree.text(inner);
  return GLOBAL_OBJECTS.has(name) && !b.lookup(name);
}
