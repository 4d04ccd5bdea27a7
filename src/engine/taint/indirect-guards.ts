// Checks that show in no branch of their own: a helper that throws unless its argument holds, and a loop that lets
// only good elements pass.
import type { Body } from '../ir/body.ts';
import { Exit, Op, type Value } from '../ir/instructions.ts';
import { ANY_KEY, type Fn } from '../resolve/entities.ts';
import { both, type Fact, type Facts, NO_FACTS } from './facts.ts';
import type { Frame } from './frame.ts';
import { onWholeList } from './guards.ts';
import type { Inputs, Summary } from './summary.ts';
import { protects } from './treatment.ts';
import { constantValue, isObject, type Ref } from './values.ts';

const anyProtects = (facts: Facts): boolean => facts.some(({ treatment }) => protects(treatment));

const uses = (body: Body, user: Value, value: Value): boolean =>
  body.a(user) === value || body.b(user) === value || body.c(user) === value || body.list(user).includes(value);

/** What holds once a call such as `ensure(condition)` has returned, since it would not with the other answer. */
export function factsAsserted(frame: Frame, fn: Fn, { wants }: Summary, inputs: Inputs): Facts {
  let facts = NO_FACTS;
  for (const index of wants) {
    const condition = inputs.parameters[index];
    if (!condition || condition.ifTrue === condition.ifFalse) continue;
    for (const truth of [true, false]) {
      const implied = truth ? condition.ifTrue : condition.ifFalse;
      if (!anyProtects(implied)) continue;
      const parameters = inputs.parameters.with(index, constantValue(!truth));
      const otherwise = frame.context.summaries.of(fn, { ...inputs, parameters }, frame.fn, true);
      if (otherwise && !otherwise.returns) facts = both(facts, implied);
    }
  }
  return facts;
}

/** Whether a call's promise is dropped or only tested. It is always true, and what it throws stops nothing. */
export function isNeverAwaited(body: Body, call: Value): boolean {
  if (body.op(call) !== Op.Call && body.op(call) !== Op.Invoke) return false;
  for (let user = call + 1; user < body.size; user++) {
    const isTest = body.op(user) === Op.Operator && body.text(user) === 'not';
    if (!isTest && uses(body, user, call)) return false;
  }
  for (let block = 0; block < body.info.blockCount; block++)
    if (body.exit(block) === Exit.Return && body.exitValue(block) === call) return false;
  return true;
}

/** Whether a collection is looped over again or joined, and nothing else: for a map, that reads its keys alone. */
function isOnlyListed(body: Body, element: Value): boolean {
  const collection = body.a(element);
  let isUsed = false;
  for (let user = 0; user < body.size; user++) {
    if (user === element || !uses(body, user, collection)) continue;
    isUsed = body.op(user) === Op.Element || (body.op(user) === Op.Invoke && body.text(user) === 'join');
    if (!isUsed) break;
  }
  return isUsed;
}

/** What holds when the loop at `head` has run through a collection, given what held at the end of each turn. */
export function factsAfterLoop({ fn: { body, language }, values }: Frame, head: number, afterTurn: Facts): Facts {
  if (!anyProtects(afterTurn) || body.exit(head) !== Exit.Branch || body.op(body.exitValue(head)) !== Op.Unknown)
    return NO_FACTS;
  const first = body.blockStart(body.next(head));
  const element = [first, first + 1].find((value) => body.op(value) === Op.Element);
  if (element === undefined) return NO_FACTS;
  const looped = values[body.a(element)]?.refs.filter(isObject) ?? [];
  const covers = (ref: Ref, { location, only }: Fact): boolean => {
    if (only) return only === ref.trace;
    if (!isObject(ref)) return location === ref.location;
    // A slice or a filtered copy shares its elements with the input, but not all of them.
    const isWhole = ref.location.key !== ANY_KEY || looped.some((list) => list.location === ref.location.parent);
    return isWhole && location.isWithin(ref.location);
  };
  const mayBeOfKeys = ({ location, only }: Fact): boolean =>
    !only && location.key === ANY_KEY && Boolean(language.traits.loopsGiveKeys) && !isOnlyListed(body, element);
  const facts = afterTurn.filter(
    (fact) => values[element]?.refs.some((ref) => covers(ref, fact)) && !mayBeOfKeys(fact),
  );
  // The keys have not been checked.
  for (let value = 0; value < body.size && facts.length > 0; value++) if (body.op(value) === Op.Key) return facts;
  return facts.map(onWholeList);
}
