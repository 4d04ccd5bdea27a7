// What a function's use of a parameter says of it: the literals that it is compared with, and that it is a number.
import { HOLE } from '../ir/fold.ts';
import { NONE, Op, type Value } from '../ir/instructions.ts';
import type { Fn, Node } from '../resolve/entities.ts';
import type { Resolution } from '../resolve/resolution.ts';
import { type Input, numberKindOf } from './input-types.ts';

const COMPARES = /^(equals\w*|includes|has|contains|indexOf|in_array|EqualFold)$/i;
const TYPE_NAME = /^(string|undefined|number|object)$/;
const MAX_LITERAL_LENGTH = 60;

function literalsAt({ constants, program }: Resolution, node: Node): NonNullable<Input['values']> {
  const elements = program.graph
    .at(node)
    .flatMap((one) =>
      one.kind === 'object' && !one.module ? [...(one.slots?.values() ?? [])].flatMap(({ stores }) => stores) : [],
    );
  return [node, ...elements.slice(0, 8)]
    .flatMap((each) => constants.of(each))
    .filter(
      (one): one is string | number =>
        typeof one === 'number' ||
        (typeof one === 'string' &&
          one !== '' &&
          one.length <= MAX_LITERAL_LENGTH &&
          !one.includes(HOLE) &&
          !TYPE_NAME.test(one)),
    );
}

export function addLiterals(resolution: Resolution, input: Input, nodes: Node[]): void {
  const found = nodes.flatMap((node) => literalsAt(resolution, node));
  if (found.length > 0) input.values = [...new Set([...(input.values ?? []), ...found])];
}

/** Notes what the instruction shows of the inputs among its operands. */
export function noteUse(resolution: Resolution, fn: Fn, value: Value, held: ReadonlyMap<Value, Input>): void {
  const { body, base } = fn;
  const op = body.op(value);
  const site = fn.sites.get(value);
  const isChoice = op === Op.Either || op === Op.Phi;
  const isCall = op === Op.Call || op === Op.Invoke;
  if (!isChoice && !isCall && op !== Op.Operator) return;
  const operands = [
    op === Op.Call ? NONE : body.a(value),
    op === Op.Operator ? body.b(value) : NONE,
    ...body.list(value),
  ].filter((one) => one !== NONE);
  const input = operands.map((one) => held.get(one)).find(Boolean);
  if (!input) return;
  const name = site?.name || (site?.states[0]?.path.replace(/^.*\./, '') ?? '');
  if (isChoice || (isCall ? COMPARES.test(name) : /^(==|!=|in)$/.test(body.text(value)))) {
    const others = operands.filter((one) => !held.has(one) && (!isChoice || body.op(one) === Op.Constant));
    addLiterals(
      resolution,
      input,
      others.map((one) => base + one),
    );
  } else if (isCall && site?.targets.length === 0 && !input.type) Object.assign(input, numberKindOf(name));
}
