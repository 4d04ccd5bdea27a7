// What may be sent in which mode. Pure: the gate adds scope, caps and the audit.
import type { Purpose } from '../contract/pentest.ts';
import type { Profile } from '../contract/profile.ts';
import type { Endpoint } from '../contract/surface.ts';
import {
  isReadMethod,
  namesDestruction,
  namesLogin,
  namesLogout,
  namesRegistration,
  namesWrite,
  routeWords,
} from '../platform/route-names.ts';
import { Refusal } from './errors.ts';
import { isCatchAll, routesAnswering } from './known-routes.ts';
import { OwnLinks } from './own-links.ts';
import { type PathPattern, pathPattern } from './path-patterns.ts';
import { queryActions } from './request-fields.ts';

export interface Mode {
  exploit: boolean;
  stateChanging: boolean;
  dryRun: boolean;
}

/** What the sender knows of a request beyond its bytes. */
export interface Intent {
  purpose: Purpose;
  candidateId?: string;
  /** The route template, whose name is judged in place of the values put into it. */
  route?: string;
  /** The words by which its body picks an action. They are judged with the route's name. */
  bodyActions?: string[];
  /** It carries a password, and is sent as a role whose own must stay as it is. */
  risksPassword?: boolean;
  /** A page in the browser made it. */
  byPage?: boolean;
  /** It belongs to an oracle of exploit mode. */
  exploit?: boolean;
  /** It belongs to a check that changes state, whatever its own method. */
  stateChanging?: boolean;
  /** It ends a session that was opened for that purpose. */
  ownLogout?: boolean;
  /** It deletes only what the run created. */
  ownObject?: boolean;
}

export interface Policy {
  mode: Mode;
  exclude: PathPattern[];
  vouched: PathPattern[];
  /** The known routes, which tell what their handlers do. */
  routes: Endpoint[];
  links: OwnLinks;
  /** The roles that are not disposable. */
  keptRoles: string[];
  /** Why nothing more may change state. */
  halted?: Refusal;
}

export function policyOf(profile: Profile, mode: Mode): Policy {
  const bases = [profile.target_base_url, ...profile.targets];
  return {
    mode,
    exclude: profile.exclude.map((text) => pathPattern(text, { bases, wide: true })),
    vouched: profile.read_only.map((text) => pathPattern(text, { bases, wide: false })),
    routes: [],
    links: new OwnLinks(profile),
    keptRoles: profile.roles.filter(({ disposable }) => !disposable).map(({ name }) => name),
  };
}

function nameOf(url: URL, intent: Intent): string {
  return [routeWords(intent.route ?? url.pathname), ...queryActions(url), ...(intent.bodyActions ?? [])].join(' ');
}

function causeOf({ effectCause }: Endpoint): string {
  return effectCause ? ` (${effectCause})` : '';
}

function handlerEvidence({ routes, vouched, links }: Policy, url: URL, intent: Intent): string | null {
  const answering = routesAnswering(routes, 'GET', url);
  const vouching = vouched.filter((pattern) => pattern.fits(url));
  const writer = answering.find(({ writes }) => writes);
  // A range of routes is vouched for unseen, so it outweighs only what their shared middleware does.
  const isShared = answering.every(({ writes, byMiddleware }) => !writes || byMiddleware);
  if (writer)
    return vouching.some(({ isExact }) => isExact || isShared)
      ? null
      : `the route's ${isShared ? 'middleware' : 'handler'} writes${causeOf(writer)}`;
  if (vouching.length > 0 || intent.byPage || links.has(url)) return null;
  const unknown = answering.find(
    (route) =>
      !route.onlyReads &&
      (route.handler !== undefined || !links.isFile(url)) &&
      (!isCatchAll(route) || route.path === intent.route || url.search !== ''),
  );
  if (!unknown) return null;
  return `nothing shows that the route only reads${causeOf(unknown)}. If it does, list it under "read_only" in the profile`;
}

/** Why the request counts as changing state; null when it only reads. */
export function writeEvidence(policy: Policy, method: string, url: URL, intent: Intent): string | null {
  if (intent.purpose === 'health' || intent.purpose === 'login') return null;
  if (!isReadMethod(method)) return `it is a ${method} request`;
  if (namesWrite(nameOf(url, intent))) return "the route's name shows that it writes";
  return handlerEvidence(policy, url, intent);
}

function destroys({ routes }: Policy, method: string, url: URL, name: string): boolean {
  return (
    method === 'DELETE' ||
    namesDestruction(name) ||
    routesAnswering(routes, method, url).some((route) => route.destroys)
  );
}

function setsPassword({ routes }: Policy, method: string, url: URL, intent: Intent): boolean {
  if (!intent.risksPassword) return false;
  const words = routeWords(url.pathname);
  const addsItem = routesAnswering(routes, method, url).some((route) => route.addsItem);
  return !(method === 'POST' && (namesLogin(words) || namesRegistration(words, addsItem)));
}

export function policyRefusal(policy: Policy, method: string, url: URL, intent: Intent): Refusal | null {
  const { mode } = policy;
  const name = nameOf(url, intent);
  if (policy.exclude.some((pattern) => pattern.fits(url)))
    return new Refusal('excluded', 'The profile excludes this route.');
  if (namesLogout(name) && !intent.ownLogout) return new Refusal('logout', 'It would end the session.');
  const declared = intent.purpose === 'health' || intent.purpose === 'login';
  if (destroys(policy, method, url, name) && !declared && !intent.ownObject && !intent.ownLogout) {
    return new Refusal('destructive', 'The route deletes data that the run did not create, or stops the app.');
  }
  const writes =
    writeEvidence(policy, method, url, intent) ?? (intent.stateChanging ? 'the check changes state' : null);
  if (writes && !mode.stateChanging) {
    return new Refusal(mode.exploit ? 'state_changing' : 'safe_mode', `State changes are off, and ${writes}.`);
  }
  if (writes && intent.purpose === 'discovery' && (!isReadMethod(method) || namesWrite(name)))
    return new Refusal('safe_mode', `The crawl only reads, and ${writes}.`);
  if (writes && setsPassword(policy, method, url, intent))
    return new Refusal('credentials', 'It would fill a password field as a role that is not disposable.');
  if (writes && policy.halted) return policy.halted;
  if (intent.exploit && !mode.exploit) return new Refusal('exploit_mode', 'This check needs exploit mode.');
  return mode.dryRun ? new Refusal('dry_run', 'This is a dry run. Every other rule allows the request.') : null;
}
