// Who gets into each route, and which records it touches. See docs/access.md.
import type { Context } from '../checks/context.ts';
import { sourceAt } from '../checks/context.ts';
import type { Route } from '../routes/route.ts';
import { isAdministrative, isPrivilege } from './fields.ts';
import { type Configuration, configurationOf } from './layers/central.ts';
import { declarationOf } from './layers/declared-layers.ts';
import { controllerMiddleware, NamedMiddleware } from './layers/laravel.ts';
import type { Layer } from './layers/layer.ts';
import { recordsOf, type Touch } from './records.ts';
import type { Event, Shared } from './run/frame.ts';
import { PersonaRunner } from './run/runner.ts';
import type { Persona } from './run/values.ts';
import { type RouteGuard, Visit } from './visit.ts';

export interface Access {
  level: 'public' | 'signed_in' | 'privileged' | 'unknown';
  /** What turns a visitor away, and then what turns an ordinary user away. */
  guards: RouteGuard[];
  /** Why the level is unknown. */
  doubt: { why: 'unseen' | 'may_apply' | 'elsewhere' | 'limit'; layer?: Layer | undefined } | undefined;
  /** What the least privileged caller who gets in can touch. Empty where only an administrator does. */
  records: Touch[];
  /** What that caller's request does. */
  events: Event[];
  /** What a visitor's request does. */
  visitor: Visit;
  isMarkedPublic: boolean;
  /** A guard that is out of sight is named for a role or a permission. */
  isNamedPrivileged: boolean;
  usesCaller: boolean;
  /** No permission short of an administrator's gets in. */
  isForAdmins: boolean;
}

export type AccessMap = Map<Route, Access>;

/** Middleware may leave the caller for other middleware, which leaves it under another key. */
const LEARNING_ROUNDS = 2;

class Visitor {
  private readonly runner: PersonaRunner;
  private readonly named: NamedMiddleware;
  private configuration: Configuration | undefined;

  constructor(shared: Shared, persona: Persona) {
    this.runner = new PersonaRunner(shared, persona);
    this.named = new NamedMiddleware(this.runner);
  }

  /** Finds the keys under which middleware leaves the caller. */
  learn(routes: Route[]): this {
    const { carried } = this.runner.shared;
    for (let round = 0, known = -1; round < LEARNING_ROUNDS && carried.size > known; round++) {
      known = carried.size;
      for (const route of routes) this.visit(route, false);
      if (carried.size > known) this.runner.forget();
    }
    return this;
  }

  visit(route: Route, withHandler = true): Visit & { isMarkedPublic: boolean } {
    const { runner } = this;
    runner.route = route;
    runner.inMiddleware = true;
    this.configuration ??= configurationOf(runner);
    const { layers, metadata, replacesDefault, isMarkedPublic } = declarationOf(runner, route);
    runner.metadata = metadata;
    const central = [
      ...this.configuration.always(route),
      ...(replacesDefault ? [] : this.configuration.byDefault(route)),
    ];
    const all = [
      ...central.filter(({ val }) => !isMarkedPublic || !val.rule),
      ...layers,
      ...controllerMiddleware(runner, route),
    ];
    const visit = new Visit(runner, route).run(
      all.flatMap((layer) => this.named.expand(layer)),
      withHandler,
    );
    return Object.assign(visit, { isMarkedPublic });
  }
}

function levelOf(context: Context, visitor: Visit, user: Visit): Pick<Access, 'level' | 'doubt'> {
  if (user.guard) return { level: 'privileged', doubt: undefined };
  const unseen = user.unseen.find(({ fn, span }) => !visitor.guard || isPrivilege(sourceAt(context, fn, span, 60)));
  if (unseen) return { level: 'unknown', doubt: { why: 'unseen', layer: unseen } };
  if (visitor.guard) return { level: 'signed_in', doubt: undefined };
  if (visitor.doubt) return { level: 'unknown', doubt: { why: 'may_apply', layer: visitor.doubt.layer } };
  return visitor.isCut ? { level: 'unknown', doubt: { why: 'limit' } } : { level: 'public', doubt: undefined };
}

export function mapAccess(context: Context): AccessMap {
  const routes = context.routes.filter(({ isTestOnly }) => !isTestOnly);
  const shared = { context, handlers: new Set(routes.map(({ handler }) => handler)), carried: new Map() };
  const asUser = new Visitor(shared, 'user').learn(routes);
  const [asVisitor, asHolder] = [new Visitor(shared, 'visitor'), new Visitor(shared, 'holder')];
  const map: AccessMap = new Map();
  for (const route of routes) {
    const [visitor, user] = [asVisitor.visit(route), asUser.visit(route)];
    const admitted = !user.guard ? user : isAdministrative(user.guard.role ?? '') ? undefined : asHolder.visit(route);
    const events = admitted && !admitted.guard ? admitted.events : [];
    const first = visitor.guard ?? visitor.doubt;
    const isSame = first?.span.start === user.guard?.span.start && first?.fn.file === user.guard?.fn.file;
    map.set(route, {
      ...levelOf(context, visitor, user),
      guards: [isSame ? undefined : first, user.guard].filter((guard) => guard !== undefined),
      records: recordsOf(events),
      events,
      visitor,
      isForAdmins: !admitted || admitted.guard !== undefined,
      usesCaller: user.handlerUsesCaller,
      isNamedPrivileged: user.unseen.some(({ fn, span }) => isPrivilege(sourceAt(context, fn, span, 60))),
      isMarkedPublic: visitor.isMarkedPublic,
    });
  }
  // An app that uses its callers' identity and refuses nobody has its guard where the scan does not look.
  const all = [...map.values()];
  const isGuarded = all.some(({ level }) => level !== 'public');
  const isPersonal = all.some(({ records }) => records.some(({ tie }) => tie === 'query'));
  for (const access of isGuarded || !isPersonal ? [] : all) {
    if (access.level === 'public') Object.assign(access, { level: 'unknown', doubt: { why: 'elsewhere' } });
  }
  return map;
}
