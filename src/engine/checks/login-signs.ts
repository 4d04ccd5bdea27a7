// What suggests that a route checks who calls it, and how far its code bears that out.
import { Exit, Op } from '../ir/instructions.ts';
import type { Fn } from '../resolve/entities.ts';
import type { Route } from '../routes/route.ts';
import { callerValues, GATE, type Guard, guardsOf } from './caller.ts';
import type { Context } from './context.ts';
import { reachOf } from './reach.ts';
import { wordIn } from './words.ts';

const exitsOf = ({ body }: Fn): number[] => Array.from({ length: body.info.blockCount }, (_, block) => block);

/** Using the caller's identity is not yet a check: a branch must depend on it. */
export function testsCaller(context: Context, fn: Fn): boolean {
  const values = callerValues(context, fn);
  return (
    values.size > 0 &&
    exitsOf(fn).some((block) => fn.body.exit(block) === Exit.Branch && values.has(fn.body.exitValue(block)))
  );
}

/** The repo's functions that a guard may be. None when a library may supply it. */
function codeOf({ resolution }: Context, { node }: Guard): Fn[] {
  const identities = node === undefined ? [] : resolution.program.graph.at(node);
  const functions = identities.flatMap((identity) => (identity.kind === 'function' ? [identity] : []));
  return functions.length === identities.length ? functions : [];
}

/** Code with no branch and no throw that hands on every request, such as a logger called `accessLog`. */
function letsAllPass(context: Context, guard: Fn): boolean {
  const handsOn = guard.sites.values().some(({ node, args, name }) => {
    const callee = guard.body.a(node - guard.base);
    return name === '' && args.length === 0 && callee >= 0 && guard.body.op(callee) === Op.Parameter;
  });
  const isStraight = (fn: Fn): boolean =>
    exitsOf(fn).every((block) => ![Exit.Branch, Exit.Throw].includes(fn.body.exit(block)));
  // A call such as `verify(token)` refuses by throwing, so the guard must not hand a credential to anything.
  const readsCredentials = (fn: Fn): boolean =>
    callerValues(context, fn).size > 0 ||
    fn.sites
      .values()
      .some(({ effects }) => effects.some(({ source }) => source?.in === 'header' || source?.in === 'cookie'));
  const passesRequest = guard.sites
    .values()
    .some(
      ({ args, targets }) =>
        targets.length === 0 && args.some(({ node }) => node >= 0 && guard.body.op(node - guard.base) === Op.Parameter),
    );
  return handsOn && !passesRequest && reachOf(context, guard, 3).every((fn) => isStraight(fn) && !readsCredentials(fn));
}

export interface LoginSign {
  /** The whole guard, to compare routes by. */
  words: string;
  /** The word that makes it sound like a check. */
  word: string;
}

/** The guards of a route that are named like a check, without those whose code shows that they are none. */
export function loginSignsOf(context: Context, route: Route): LoginSign[] {
  return guardsOf(context, route).flatMap((guard) => {
    const word = wordIn(guard.words, GATE);
    const code = word ? codeOf(context, guard) : [];
    return !word || (code.length > 0 && code.every((fn) => letsAllPass(context, fn)))
      ? []
      : [{ words: guard.words, word }];
  });
}
