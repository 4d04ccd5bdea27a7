// Exports that a library makes, as in `export const GET = withAuth(handler)`. Its source is not read, so the function
// that it is given stands for its result.
import { NONE, Op, type Value } from '../ir/instructions.ts';
import type { Fn, Node } from './entities.ts';
import type { Program } from './program.ts';

function lastWhere({ body }: Fn, test: (value: Value) => boolean): Value {
  for (let value = body.size - 1; value >= 0; value--) if (test(value)) return value;
  return NONE;
}

/** The node for the object that a module exports, or `NONE`. */
export function exportsOf(program: Program, { frame, language: { traits } }: Fn): Node {
  return traits.exportsKey === undefined ? NONE : program.slot(frame, traits.exportsKey).node;
}

/** The value that a module's top level publishes under a name, or `NONE`. */
export function exportedValue(module: Fn, name: string): Value {
  const { body, language } = module;
  const isExports = (object: Value): boolean =>
    body.op(object) === Op.Load && body.text(object) === language.traits.exportsKey;
  const store = lastWhere(module, (at) => body.op(at) === Op.Store && body.text(at) === name && isExports(body.a(at)));
  return store === NONE ? NONE : body.b(store);
}

/** The arguments of the call that gives an export, and of the calls among them. */
export function wrappedIn(module: Fn, name: string): Node[] {
  const { body, base, sites } = module;
  const found: Node[] = [];
  const pending = new Set([exportedValue(module, name)]);
  for (const value of pending) {
    const op = value === NONE ? undefined : body.op(value);
    if (op === Op.Typed) pending.add(body.a(value));
    else if (op === Op.ReadCell) {
      const write = lastWhere(module, (at) => body.op(at) === Op.WriteCell && body.cell(at) === body.cell(value));
      if (write !== NONE) pending.add(body.a(write));
    } else if (op === Op.Call || op === Op.Invoke) {
      for (const { node } of sites.get(value)?.args ?? []) {
        found.push(node);
        pending.add(node - base);
      }
    }
  }
  return found;
}
