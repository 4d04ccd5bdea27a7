// A helper such as `transaction(work)` is given a different function by each of its callers. Its summary does not run
// them all. It says that it calls its parameter, and with what, and each caller then runs the one that it passed.
import type { Fn } from '../resolve/entities.ts';
import { isMany } from '../resolve/open-sites.ts';
import type { Frame } from './frame.ts';
import { type Location, RESULT } from './locations.ts';
import { CLEAN, fromRefs, isFresh, isObject, join, joinAll, type Ref, type Val, valueAt } from './values.ts';

/** Only origins outlive the call: the objects that the helper made are not in its summary. */
const flattened = ({ memory }: Frame, value: Val): Val =>
  fromRefs(value.refs.some(isFresh) ? memory.deep(value) : value.refs);

/** A parameter or a captured variable, or a field of one. */
function isGiven(ref: Ref): boolean {
  const { kind, depth } = ref.location;
  return (kind === 'parameter' || kind === 'closure') && depth <= (kind === 'closure' ? 2 : 1) && isObject(ref);
}

/** Leaves a call to the function's callers if it is theirs to decide, and then gives what stands for its result. */
export function leaveOpen(frame: Frame, callee: Val, targets: readonly Fn[], args: readonly Val[]): Val | undefined {
  if (callee.refs.length === 0 || callee.types?.length || !isMany(targets) || !callee.refs.every(isGiven))
    return undefined;
  const given = args.map((value = CLEAN) => flattened(frame, value));
  for (const { location } of callee.refs) {
    const known = frame.openCalls.get(location)?.args ?? [];
    const length = Math.max(known.length, given.length);
    const joined = Array.from({ length }, (_, index) => join(known[index], given[index] ?? CLEAN));
    frame.openCalls.set(location, { targets, args: joined });
  }
  frame.want(callee);
  return joinAll(callee.refs.map(({ location }) => valueAt(location.child(RESULT) as Location)));
}
