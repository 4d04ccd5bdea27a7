// Walks forward from a value, to learn what it is used for.
import { NONE, Op, type Value } from '../ir/instructions.ts';
import type { Fn, Node } from '../resolve/entities.ts';
import { append } from '../resolve/hierarchy.ts';
import { literalKey } from '../resolve/operands.ts';
import type { Context } from './context.ts';
import { calleeName, type Located, locate, namesOf, stringAt, variableOf, walk } from './origins.ts';

const closuresByFunction = new WeakMap<Fn, Map<number, Node[]>>();
const usersByFunction = new WeakMap<Fn, Map<Value, Value[]>>();

/** The instructions that take a value. A variable's reads count as users of its writes. */
export function usersOf({ fn, value }: Located): Value[] {
  let users = usersByFunction.get(fn);
  if (!users) {
    const { body } = fn;
    const lastWrites = new Map<number, Value>();
    users = new Map();
    for (let user = 0; user < body.size; user++) {
      if (body.op(user) === Op.WriteCell) lastWrites.set(body.immediate(user), user);
      const write = body.op(user) === Op.ReadCell ? (lastWrites.get(body.immediate(user)) ?? NONE) : NONE;
      for (const operand of [write, body.a(user), body.b(user), body.c(user), ...body.list(user)]) {
        if (operand !== NONE) append(users, operand, user);
      }
    }
    usersByFunction.set(fn, users);
  }
  return users.get(value) ?? [];
}

/** A literal that is being built, or a builder, holds what is put in it. */
function holderOf({ fn, value }: Located): Node[] {
  const { body } = fn;
  const op = body.op(value);
  const isLiteral =
    (op === Op.Store || op === Op.Append) && [Op.Allocate, Op.New].some((one) => one === body.op(body.a(value)));
  const isBuilder = op === Op.Invoke && /^(?:append|push|add|WriteByte|WriteString|WriteRune)$/.test(body.text(value));
  const isElement = op === Op.Store && body.c(value) !== NONE && literalKey(body, value) === undefined;
  return isLiteral || isBuilder || isElement ? [fn.base + body.a(value)] : [];
}

/** The values and all that is computed from them, in their function and up to `returns` callers away. */
export function usesOf(
  context: Context,
  nodes: Node[],
  returns: number,
  passes: (use: Located, from: Located) => boolean = () => true,
): Located[] {
  const left = new Map(nodes.map((node) => [node, returns]));
  return walk(context, nodes, (use) => {
    const { fn } = use;
    const node = fn.base + use.value;
    const steps = left.get(node) ?? 0;
    const users = usersOf(use).filter((value) => passes({ fn, value }, use));
    const inside = [...users.map((value) => fn.base + value), ...holderOf(use)];
    for (const next of inside) if (!left.has(next)) left.set(next, steps);
    if (steps === 0 || !fn.returned.includes(node)) return inside;
    const takers = fn.callers.length > 0 ? fn.callers.map((site) => site.node) : closureOf(fn);
    for (const next of takers) if (!left.has(next)) left.set(next, steps - 1);
    return [...inside, ...takers];
  });
}

/** A callback's result shows in the call that it is handed to. */
export function closureOf({ parent, body }: Fn): Node[] {
  if (!parent || body.info.name) return [];
  let closures = closuresByFunction.get(parent);
  if (!closures) {
    closures = new Map();
    for (let value = parent.body.size - 1; value >= 0; value--)
      if (parent.body.op(value) === Op.Closure) closures.set(parent.body.immediate(value), [parent.base + value]);
    closuresByFunction.set(parent, closures);
  }
  return closures.get(body.index) ?? [];
}

/** The variables, fields and calls that a use puts its value in, and the function that returns it. */
export function purposesOf(context: Context, use: Located): string[] {
  const { fn, value } = use;
  const { body } = fn;
  const op = body.op(value);
  const site = fn.sites.get(value);
  const [first] = site && site.args.length > 1 ? site.args : [];
  const key = first && first.node !== NONE ? stringAt(locate(context, first.node)) : undefined;
  const isTest = op === Op.Operator && /^[=!]=$/.test(body.text(value));
  return [
    ...(isTest ? [body.a(value), body.b(value)].flatMap((side) => namesOf(context, { fn, value: side })) : []),
    variableOf(context, use),
    op === Op.WriteCell ? body.cell(value).name : undefined,
    op === Op.Store ? literalKey(body, value) : undefined,
    op === Op.Keyword ? body.text(value) : undefined,
    site && calleeName(context, site),
    key !== undefined && /^[\w.-]+$/.test(key) ? key : undefined,
    fn.returned.includes(fn.base + value) ? body.info.name : undefined,
  ].filter((name) => name !== undefined);
}
