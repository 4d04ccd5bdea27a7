// Runs a function's blocks once, in order, leaving out those that the persona cannot reach.
import { Exit, NONE, Op, type Value } from '../../ir/instructions.ts';
import type { Fn } from '../../resolve/entities.ts';
import { append } from '../../resolve/hierarchy.ts';
import type { Frame } from './frame.ts';
import { evaluate } from './instructions.ts';
import { afterTest, either, type Outcome, PASSES, type Refusal } from './outcomes.ts';
import { refusalIn } from './replies.ts';
import { has, Is, isAbsent, join, joinAll, type Need, NOTHING, UNKNOWN, type Val, varies } from './values.ts';

const STRENGTH: (Refusal | undefined)[] = [undefined, 'detour', 'failure', 'denial'];
const ROUND: Outcome = { ...PASSES, end: 'loops' };

interface Visit {
  steps: Outcome[];
  /** The blocks that control goes to. */
  to: number[];
  /** The last test on the way here that the persona decided. */
  need: Need | undefined;
}

const predecessorsByFunction = new WeakMap<object, Map<number, number[]>>();

function predecessorsOf({ body }: Fn): Map<number, number[]> {
  let found = predecessorsByFunction.get(body.info);
  if (!found) {
    found = new Map();
    for (let block = 0; block < body.info.blockCount; block++) {
      for (const next of [body.next(block), body.other(block)]) if (next !== NONE) append(found, next, block);
    }
    predecessorsByFunction.set(body.info, found);
  }
  return found;
}

/** Whether the function, or one inside it, hands the request on. Any other return then ends the request. */
function handsOn(frame: Frame, fn = frame.fn): boolean {
  const isGiven = (name: string): boolean => {
    for (let { scope } = frame; scope; scope = scope.outer) {
      if (has(scope.cells.get(name) ?? UNKNOWN, Is.given)) return true;
    }
    return false;
  };
  const { body, base } = fn;
  return (
    fn.sites.values().some(({ node, name, kind }) => {
      if (kind !== 'call') return false;
      if (name) return frame.vocabulary.meaningOf(`request.${name}`) === 'onward';
      const callee = body.a(node - base);
      if (body.op(callee) === Op.ReadCell) return isGiven(body.cell(callee).name);
      const arg = fn === frame.fn && body.op(callee) === Op.Parameter ? frame.args[body.immediate(callee)] : undefined;
      return arg !== undefined && has(arg, Is.given);
    }) || [...fn.closures.values()].some((inner) => inner.home === fn.home && handsOn(frame, inner))
  );
}

function phi(frame: Frame, value: Value, visits: (Visit | undefined)[], need: Need | undefined): Val {
  const { fn, block } = frame;
  const from = predecessorsOf(fn).get(block) ?? [];
  const operands = fn.body.list(value);
  const isLive = (_: Value, index: number): boolean =>
    from.length !== operands.length || Boolean(visits[from[index] as number]?.to.includes(block));
  const live = operands.filter(isLive).map((operand) => frame.get(operand));
  if (from.some((other) => other >= block)) return join(joinAll(live), UNKNOWN);
  // A setting beside a test of the caller is taken to leave that test in force.
  const tested = live.find((val) => val.need);
  if (tested && live.every((val) => val.need || (!varies(val) && !has(val, Is.route) && val.truth === undefined)))
    return live.every((val) => !val.need || val.truth === tested.truth) ? tested : joinAll(live);
  // In `a && b`, the first operand comes along only when it is false.
  const narrowed = operands.flatMap((operand, index): Val[] => {
    const [val, before] = [frame.get(operand), from[index] as number];
    if (!isLive(operand, index)) return [];
    const isTested =
      from.length === operands.length && fn.body.exit(before) === Exit.Branch && fn.body.exitValue(before) === operand;
    return [isTested && tested && val.truth === undefined ? { ...val, truth: fn.body.next(before) === block } : val];
  });
  const val = joinAll(narrowed);
  if (live.length === operands.length) return val;
  // What stands in for a missing identity, such as a guest's account or a token from elsewhere, is none either.
  const replaced = operands.map((operand) => frame.get(operand)).find(isAbsent);
  if (replaced && val.truth === undefined && (!varies(val) || has(replaced, Is.credential))) return replaced;
  return val.truth !== undefined && !val.need && need ? { ...val, need } : val;
}

function successors(frame: Frame, block: number): number[] {
  const { body } = frame.fn;
  const last = frame.steps.at(-1);
  const exit = body.exit(block);
  if (last && last.end !== 'returns') {
    const handler = exit === Exit.MayThrow ? body.other(block) : exit === Exit.Throw ? body.next(block) : NONE;
    return last.end === 'throws' && handler !== NONE ? [handler] : [];
  }
  if (exit !== Exit.Branch) return body.next(block) === NONE ? [] : [body.next(block)];
  const { truth } = frame.get(body.exitValue(block));
  return truth === undefined ? [body.next(block), body.other(block)] : [truth ? body.next(block) : body.other(block)];
}

function forwards(frame: Frame): (Visit | undefined)[] {
  const { body } = frame.fn;
  const { budget } = frame.runner.context.resolution.program;
  const visits: (Visit | undefined)[] = [{ steps: [], to: [], need: undefined }];
  for (let block = 0; block < body.info.blockCount; block++) {
    const visit = visits[block];
    if (!visit) continue;
    frame.block = block;
    frame.steps = visit.steps;
    budget.spend('access', 1 + body.blockStart(block + 1) - body.blockStart(block));
    for (let value = body.blockStart(block), end = body.blockStart(block + 1); value < end; value++) {
      frame.values[value] = body.op(value) === Op.Phi ? phi(frame, value, visits, visit.need) : evaluate(frame, value);
      if ((visit.steps.at(-1)?.end ?? 'returns') !== 'returns') break;
    }
    visit.to = successors(frame, block);
    const isTest = body.exit(block) === Exit.Branch;
    const tested = isTest ? frame.get(body.exitValue(block)).need : visit.steps.at(-1)?.guard;
    for (const next of visit.to) {
      const need = tested ?? (isTest && visit.to.length > 1 ? undefined : visit.need);
      visits[next] ??= { steps: [], to: [], need };
    }
  }
  return visits;
}

/** A call's outcome and then the rest. A refusal that the code carries on from, to write or to hand on, is none. */
function then(step: Outcome, rest: Outcome, at: number): Outcome {
  const works = step.works || rest.works;
  const writes = step.writes || rest.writes;
  const isOverrun = !rest.refusal && (rest.writes || rest.end === 'onward');
  const isKept = step.refusal && !isOverrun && (step.guard || (!rest.guard && rest.end !== 'loops'));
  if (!isKept) return { ...rest, works, writes };
  const refusal = STRENGTH.indexOf(step.refusal) > STRENGTH.indexOf(rest.refusal) ? step.refusal : rest.refusal;
  return { ...rest, refusal, guard: step.guard, at, works, writes, otherwise: undefined };
}

export function runBlocks(frame: Frame, isEntry: boolean): Outcome {
  const { fn, runner } = frame;
  const { body } = fn;
  const visits = forwards(frame);
  const mustHandOn = runner.inMiddleware && handsOn(frame);
  const trustsSettings = runner.inMiddleware || (!isEntry && !frame.args.some((arg) => has(arg, Is.input | Is.stored)));
  const outcomes: Outcome[] = [];

  const ending = (block: number, { to, steps }: Visit): Outcome => {
    const at = (next: number): Outcome => (next <= block ? ROUND : (outcomes[next] ?? PASSES));
    const [first, second] = to;
    const last = steps.at(-1);
    if (last && last.end !== 'returns') {
      steps.pop();
      if (first === undefined) return { ...last, at: block };
      return last.guard ? afterTest(at(first), last.guard, body.next(block)) : at(first);
    }
    const operand = body.exitValue(block);
    const value = operand === NONE ? NOTHING : frame.get(operand);
    if (first === undefined) {
      const refusal = refusalIn(frame, value, isEntry);
      if (body.exit(block) === Exit.Throw) return { end: 'throws', value, refusal: refusal ?? 'failure', at: block };
      const stops = mustHandOn && !value.code ? 'detour' : undefined;
      return { end: 'returns', value, refusal: refusal ?? stops, at: block, works: has(value, Is.stored) };
    }
    if (second !== undefined) {
      // A loop over a known list runs.
      const runs = body.op(operand) === Op.Unknown && has(frame.get(body.blockStart(first)), Is.element);
      if (runs && at(first).end !== 'loops') return at(first);
      return either({ body, condition: value, trustsSettings }, [at(first), first], [at(second), second]);
    }
    if (body.exit(block) !== Exit.Branch || !value.need) return at(first);
    const skipped = first === body.next(block) ? body.other(block) : body.next(block);
    return afterTest(at(first), { level: value.need.level, role: value.need.role, ...frame.placeOf(operand) }, skipped);
  };

  for (let block = visits.length - 1; block >= 0; block--) {
    const visit = visits[block];
    if (!visit) continue;
    const end = ending(block, visit);
    outcomes[block] = visit.steps.reduceRight((rest, step) => then(step, rest, block), end);
  }
  const [outcome = PASSES] = outcomes;
  return outcome.end === 'loops' ? PASSES : outcome;
}
