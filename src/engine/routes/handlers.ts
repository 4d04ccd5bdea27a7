// The functions that answer for whatever a route registers: a function, a class of actions, or a callable object.
import type { RouteSpec } from '../models/schema.ts';
import type { Cls, Fn, Identity } from '../resolve/entities.ts';
import type { Resolution } from '../resolve/resolution.ts';
import { SiteTable } from '../resolve/site-table.ts';
import { HTTP_METHODS } from './paths.ts';
import type { Location } from './route.ts';

export interface Handler {
  fn: Fn;
  /** Set for a class's action: its HTTP method, and its path below the one that the class is registered at. */
  method?: string | undefined;
  suffix?: string | undefined;
  /** The registered class. */
  of?: Cls;
  action?: string;
  /** Set when no code of the repo's answers, so `fn` only stands in: where the route is declared. */
  standsInAt?: Location;
}

const VERB_ACTIONS = Object.fromEntries(
  HTTP_METHODS.flatMap((method) => {
    const lower = method.toLowerCase();
    return [lower, `do_${method}`, `do${method[0]}${lower.slice(1)}`].map((name) => [name, method]);
  }),
);

export const classOf = (identity: Identity): Cls | undefined =>
  identity.kind === 'class' ? identity : identity.kind === 'instance' ? identity.of : undefined;

/** A function in the same file that reads nothing and calls nothing. */
const standIn = (near: Fn): Fn => ({
  ...near,
  parent: undefined,
  owner: undefined,
  sites: new SiteTable<never>([], 0, 0),
  callees: undefined,
  delegated: [],
  annotations: [],
  parameterSources: new Map(),
});

/** Reads a text such as `PUT|PATCH :id`. */
function describeAction(action: string, text: string): Pick<Handler, 'action' | 'method' | 'suffix'>[] {
  const [methods = '', suffix] = text.split(' ');
  return methods.split('|').map((method) => ({ action, method: method === 'ANY' ? undefined : method, suffix }));
}

export function standInsFor(near: Fn, { actions }: RouteSpec, standsInAt: Location): Handler[] {
  const described = actions ? Object.entries(actions).flatMap(([name, text]) => describeAction(name, text)) : [{}];
  return described.map((action) => ({ fn: standIn(near), standsInAt, ...action }));
}

function actionsOf({ hierarchy }: Resolution, cls: Cls, { actions = VERB_ACTIONS }: RouteSpec): Handler[] {
  return Object.entries(actions)
    .flatMap(([name, text]) => describeAction(name, text))
    .flatMap((action): Handler[] => {
      const { action: name = '' } = action;
      const described = { ...action, of: cls };
      const own = hierarchy.methods(cls, name);
      if (own.length > 0) return own.map((fn) => ({ fn, ...described }));
      const isInherited = hierarchy.libraryBases(cls).some(({ state }) => state.option('answers')?.includes(name));
      const standsInAt = { path: cls.scope.file.path, span: cls.info };
      return isInherited ? [{ fn: standIn(cls.scope), ...described, standsInAt }] : [];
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
    const args = current.copy?.isResult ? current.copy.call.args : [];
    const given = args.flatMap(({ node }) => program.graph.at(node)).findLast((one) => one.kind === 'function');
    if (given) seen.add(given);
  }
  return inner;
}
