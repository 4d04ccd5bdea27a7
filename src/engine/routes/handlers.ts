// The functions that answer for whatever a route registers: a function, a class of actions, or a callable object.
import type { RouteSpec } from '../models/schema.ts';
import type { Cls, Fn, Identity } from '../resolve/entities.ts';
import type { Resolution } from '../resolve/resolve.ts';
import { HTTP_METHODS } from './paths.ts';

export interface Handler {
  fn: Fn;
  /** Set for a class's action: its HTTP method, and its path below the one that the class is registered at. */
  method?: string | undefined;
  suffix?: string | undefined;
  /** The registered class. */
  of?: Cls;
  /** A library base class answers, so `fn` only stands in for it. */
  isInherited?: boolean;
}

const VERB_ACTIONS = Object.fromEntries(
  HTTP_METHODS.flatMap((method) => {
    const lower = method.toLowerCase();
    return [lower, `do_${method}`, `do${method[0]}${lower.slice(1)}`].map((name) => [name, method]);
  }),
);

export const classOf = (identity: Identity): Cls | undefined =>
  identity.kind === 'class' ? identity : identity.kind === 'instance' ? identity.of : undefined;

/** A function in the class's file that reads nothing and calls nothing. */
const standIn = ({ scope }: Cls): Fn => ({ ...scope, sites: new Map(), annotations: [], parameterSources: new Map() });

function actionsOf({ hierarchy }: Resolution, cls: Cls, { actions = VERB_ACTIONS }: RouteSpec): Handler[] {
  return Object.entries(actions).flatMap(([name, action]): Handler[] => {
    const [given, suffix] = action.split(' ');
    const described = { method: given === 'ANY' ? undefined : given, suffix, of: cls };
    const own = hierarchy.methods(cls, name);
    if (own.length > 0) return own.map((fn) => ({ fn, ...described }));
    const isInherited = hierarchy.libraryBases(cls).some(({ state }) => state.option('answers')?.includes(name));
    return isInherited ? [{ fn: standIn(cls), ...described, isInherited }] : [];
  });
}

export function handlersOf(resolution: Resolution, identities: readonly Identity[], spec: RouteSpec): Handler[] {
  return identities.flatMap((identity): Handler[] => {
    const cls = classOf(identity);
    const actions = cls ? actionsOf(resolution, cls, spec) : [];
    return actions.length > 0 ? actions : resolution.hierarchy.functionsOf(identity).map((fn) => ({ fn }));
  });
}

/** The function that a wrapper factory was given, if this closure came from one. */
export function unwrap({ program }: Resolution, fn: Fn): Fn {
  const seen = new Set([fn]);
  let inner = fn;
  for (const current of seen) {
    inner = current;
    const args = (current.parent?.clonedFor ?? current.parent?.parent?.clonedFor)?.args ?? [];
    const given = args.flatMap(({ node }) => program.graph.at(node)).findLast((one) => one.kind === 'function');
    if (given) seen.add(given);
  }
  return inner;
}
