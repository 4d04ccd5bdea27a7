// Follows a value back to where it starts, across the calls that pass it down.
import { NONE, Op } from '../ir/instructions.ts';
import { argumentsFor } from '../resolve/arguments.ts';
import type { CallSite, Node } from '../resolve/entities.ts';
import type { Resolution } from '../resolve/resolution.ts';

const MAX_STEPS = 200;

export interface Origin {
  node: Node;
  /** The outermost call that passed it down, whose function answers for it. */
  passedAt: CallSite | undefined;
}

/** The operands through which an instruction's value is followed further; none where it starts. */
export type Step = (node: Node) => Node[];

function sameValue({ program }: Resolution, node: Node): Node[] {
  const { body, base } = program.functionOf(node);
  const op = body.op(node - base);
  if (op === Op.Phi || op === Op.Either) return body.list(node - base).map((each) => base + each);
  return op === Op.Typed || op === Op.Copy || op === Op.Result ? [base + body.a(node - base)] : [];
}

function passedFor({ program }: Resolution, node: Node): Origin[] {
  const { parameters, callers, body } = program.functionOf(node);
  const index = parameters.indexOf(node);
  return (index === -1 ? [] : callers).flatMap((site) =>
    argumentsFor(site.receiverIsArgument ? site.args.slice(1) : site.args, body.info.parameters, index).map(
      (argument) => ({ node: argument.node, passedAt: site }),
    ),
  );
}

/** A parameter is its own origin where no call is seen to fill it. */
export function originsOf(resolution: Resolution, start: Node, step: Step = () => []): Origin[] {
  const waiting = new Map<Node, Origin>([[start, { node: start, passedAt: undefined }]]);
  const found: Origin[] = [];
  let followed = 0;
  for (const origin of waiting.values()) {
    if (origin.node === NONE) continue;
    const inner = [...sameValue(resolution, origin.node), ...step(origin.node)];
    const passed = inner.length > 0 ? [] : passedFor(resolution, origin.node);
    const next = [...inner.map((node) => ({ ...origin, node })), ...passed];
    if (next.length === 0 || followed++ >= MAX_STEPS) found.push(origin);
    else for (const each of next) if (!waiting.has(each.node)) waiting.set(each.node, each);
  }
  return found;
}
