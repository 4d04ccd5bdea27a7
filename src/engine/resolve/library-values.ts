import { NONE, Op } from '../ir/instructions.ts';
import type { CallSite, Identity } from './entities.ts';
import type { Program } from './program.ts';

const isForeign = ({ kind }: Identity): boolean => kind === 'library' || kind === 'external';
const FROM_OPERAND = new Set([Op.Call, Op.Invoke, Op.Load, Op.Result, Op.Typed, Op.Copy]);

/**
 * Whether a call's receiver is what a library made from nothing of the repo's, as in `oauth.Client(ctx).Get(…)`. Where
 * types are checked, that is none of the repo's classes, whatever their methods are called.
 */
export function comesFromLibrary({ graph }: Program, { fn, receiver }: CallSite): boolean {
  const { body, base, sites, language } = fn;
  if (!language.traits.typesAreChecked || receiver === NONE) return false;
  for (let value = receiver - base; value !== NONE; value = body.a(value)) {
    const held = graph.at(base + value);
    if (held.length > 0) return held.every(isForeign);
    const site = sites.get(value);
    const isOwn = site?.targets.length || site?.args.some(({ node }) => !graph.at(node).every(isForeign));
    if (isOwn || !FROM_OPERAND.has(body.op(value))) return false;
  }
  return false;
}
