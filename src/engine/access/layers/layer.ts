// Something that stands before a handler, and the means that the finders of layers share.
import { sourceAt } from '../../checks/context.ts';
import { Op } from '../../ir/instructions.ts';
import type { CallSite, Fn, Node } from '../../resolve/entities.ts';
import type { Route } from '../../routes/route.ts';
import type { Runner } from '../run/frame.ts';
import type { Place } from '../run/outcomes.ts';
import { type Need, UNKNOWN, type Val } from '../run/values.ts';
import { lastOf, vocabularyOf } from '../vocabulary.ts';

export interface Layer extends Place {
  val: Val;
  /** What the framework passes after the request and the next step. */
  args?: Val[];
  /** Configuration states it outright. */
  need?: Need;
  /** Where, if not in code. */
  path?: string;
  /** Whether it stands before this route is not known. */
  isDoubtful?: boolean;
  /** It decides on the record that the request names. */
  testsRecord?: boolean;
}

/** What stands before a route by the app's central configuration. */
export type Central = (route: Route) => Layer[];

export function layerAt(runner: Runner, node: Node): Layer {
  const fn = runner.context.resolution.program.functionOf(node);
  return { val: runner.declared.ofNode(node), fn, span: fn.body.span(node - fn.base) };
}

export function annotationLayer(runner: Runner, { fn, node, span }: CallSite): Layer {
  const isCalled = sourceAt(runner.context, fn, span).includes('(');
  const value = node - fn.base;
  return {
    val: runner.declared.at(fn, isCalled || fn.body.op(value) !== Op.Annotation ? value : fn.body.a(value)),
    fn,
    span,
  };
}

export const functionLayer = (code: Fn): Layer => ({ val: { ...UNKNOWN, code }, fn: code, span: code.body.info });

/** A library's guard, or a class or function of the repo's, that a setting names by its dotted path. */
export function valueNamed(runner: Runner, near: Fn, name: string): Val {
  const meaning = vocabularyOf(near).meaningOf(name);
  if (meaning) return { ...UNKNOWN, rule: { meaning, args: [] } };
  const file = name.split('.').slice(0, -1).join('/');
  for (const [path, module] of runner.context.resolution.program.modules) {
    const slot = file && path.includes(file) ? module.frame.slots?.get(lastOf(name)) : undefined;
    if (slot?.stores[0] !== undefined) return { ...UNKNOWN, node: slot.stores[0] };
  }
  return UNKNOWN;
}

/** The calls that are chained onto a call, in order. */
export function chainedOnto(site: CallSite): CallSite[] {
  const chain = [site];
  for (const next of site.fn.sites.values())
    if (next.receiver === chain.at(-1)?.node && next.kind === 'call') chain.push(next);
  return chain.slice(1);
}

/** The texts among a call's arguments, lists included. Undefined stands for one that is not constant. */
export function textsOf({ context: { resolution } }: Runner, { args }: Pick<CallSite, 'args'>): (string | undefined)[] {
  return args.flatMap(({ node }) => {
    const elements = resolution.places.elements(node);
    return (elements.length > 0 ? elements : [node]).flatMap((each) =>
      resolution.constants.of(each).map((known) => {
        const text = typeof known === 'object' && known !== null && 'named' in known ? known.named : known;
        return typeof text === 'string' && !text.includes('\0') ? text : undefined;
      }),
    );
  });
}
