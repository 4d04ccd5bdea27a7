// What a change opens: the routes whose row of the access map admits more than it did at the base commit.
import { groupBy } from '../../platform/batches.ts';
import { limits } from '../ir/limits.ts';
import { accessOpened } from '../models/kinds/repo/access-opened.ts';
import { numberFindings, type Unnumbered } from '../report/ids.ts';
import type { RouteAccess, ScanResult, ScanRoute } from '../report/result.ts';
import { shapeOf } from '../routes/paths.ts';
import { applyIgnoreComments } from './ignore-comments.ts';
import { decodeSource, readInside } from './source-tree.ts';

/** More routes than this that lost one guard are one finding. */
const MAX_APART = 3;
const MAX_CODE_LENGTH = 200;
const COMMENT = /(?<=^|\s)(?:\/\/|#).*/gm;

interface Opening {
  route: ScanRoute;
  /** Follows the route's name. */
  says: string;
  /** What it lost. */
  lost: string;
  isCertain: boolean;
}

function lostGuard(before: RouteAccess, now: RouteAccess): Omit<Opening, 'route'> | undefined {
  const guard = before.guards.at(-1);
  const lost = guard ? `The guard was \`${guard.name}\` (${guard.path}:${guard.line}).` : '';
  const was = { privileged: 'was privileged', signed_in: 'needed a login', unknown: 'had a guard', public: '' }[
    before.level
  ];
  if (!was || now.level === before.level || now.level === 'privileged') return undefined;
  if (now.level === 'signed_in')
    return before.level === 'privileged'
      ? { says: `${was}, and is now open to anyone signed in`, lost, isCertain: true }
      : undefined;
  const hadGuard = before.level !== 'unknown' || before.unknown_cause === 'unseen';
  if (!hadGuard) return undefined;
  if (now.level === 'public' || now.unknown_cause === 'elsewhere')
    return { says: `${was}, and is now open to anyone`, lost, isCertain: true };
  return { says: `${was}, and that can no longer be seen`, lost: `${lost} ${now.unknown_because}`, isCertain: false };
}

function lostTie(before: RouteAccess, now: RouteAccess): Omit<Opening, 'route'> | undefined {
  if (now.level === 'privileged' && before.level !== 'privileged') return undefined;
  const isLoose = ({ access, name, id }: { access: RouteAccess; name: string; id: boolean }): boolean =>
    access.records.some((one) => one.name === name && !one.tied_by && one.picked_by.length > 0 === id);
  const record = before.records.find(({ name, tied_by, picked_by }) => {
    const id = picked_by.length > 0;
    const isStillTied = !id && now.records.some((one) => one.name === name && one.tied_by);
    return tied_by && !isStillTied && isLoose({ access: now, name, id }) && !isLoose({ access: before, name, id });
  });
  return (
    record && {
      says: `tied its \`${record.name}\` records to the caller, and no longer does`,
      lost: '',
      isCertain: true,
    }
  );
}

/** The query may be out of sight, and the test that stood before it not. */
function lostTest(
  before: RouteAccess,
  now: RouteAccess,
  { parameters }: ScanRoute,
): Omit<Opening, 'route'> | undefined {
  const isStillTied =
    now.tested.length > 0 || now.records.some(({ tied_by, picked_by }) => tied_by && picked_by.length > 0);
  if (isStillTied || (now.level === 'privileged' && before.level !== 'privileged')) return undefined;
  const id = before.tested.find((one) => one === '*' || parameters.some(({ name }) => name.split('.').at(-1) === one));
  const what = id === '*' ? 'its record' : `\`${id}\``;
  return id === undefined
    ? undefined
    : { says: `tested ${what} against the caller, and no longer does`, lost: '', isCertain: true };
}

function openingsOf(earlier: ScanRoute[], routes: ScanRoute[]): Opening[] {
  const byHandler = ({ method, handler }: ScanRoute): string => `${method} ${handler.path} ${handler.symbol}`;
  const shapes = groupBy(earlier, shapeOf);
  const present = new Set(routes.map(shapeOf));
  // A route whose path was changed is known by its handler.
  const moved = groupBy(
    earlier.filter((route) => !present.has(shapeOf(route))),
    byHandler,
  );
  return routes.flatMap((route) => {
    const alike = shapes.get(shapeOf(route)) ?? moved.get(byHandler(route)) ?? [];
    const same = alike.filter((one) => byHandler(one) === byHandler(route));
    // Of several routes of one shape, it must admit more than each.
    const found = (same.length > 0 ? same : alike).map(
      ({ access }) =>
        access &&
        route.access &&
        (lostGuard(access, route.access) ?? lostTie(access, route.access) ?? lostTest(access, route.access, route)),
    );
    return found[0] && found.every(Boolean) ? { route, ...found[0] } : [];
  });
}

export function withOpenings(result: ScanResult, earlier: ScanRoute[], root: string): ScanResult {
  const groups = [...groupBy(openingsOf(earlier, result.routes), ({ says, lost }) => says + lost).values()].flatMap(
    (all) => (all.length > MAX_APART && all[0]?.lost ? [all] : all.map((one) => [one])),
  );
  const found = groups.flatMap((group): Unnumbered[] => {
    const [{ route, says, lost, isCertain }] = group as [Opening];
    const { path, line } = route.handler;
    const text = decodeSource(readInside(root, path) ?? new Uint8Array());
    const holdsSecret = result.secrets?.some((one) => one.path === path && one.line <= line && line <= one.end_line);
    const code = holdsSecret ? '' : (text.split(/\r?\n/)[line - 1] ?? '').slice(0, MAX_CODE_LENGTH);
    const region = {
      path,
      line,
      column: Math.max(code.search(/\S/), 0) + 1,
      end_line: line,
      end_column: code.length + 1,
    };
    const others = group.length > 1 ? ` The same holds for ${group.length - 1} more routes.` : '';
    const { title, cwe, severity, remediation } = accessOpened;
    const finding: Unnumbered = {
      ...{ cap: 'access_opened', rule: 'access_opened', title, cwe, remediation, ...region },
      message: `${route.method} ${route.path} ${says}.${others} ${lost}`.trim(),
      severity: isCertain ? severity : 'Medium',
      confidence: 'Medium',
      confidence_reasons: [
        { code: 'heuristic', message: 'The check may have moved to where the scan does not see it.' },
      ],
      routes: group
        .slice(0, limits.routesPerFinding)
        .map((one) => ({ method: one.route.method, path: one.route.path, parameter: null, location: null })),
      flow: [{ ...region, kind: 'sink', message: title, code }],
      suppression: null,
      content: ['access_opened', shapeOf(route)],
    };
    const comments = [...text.matchAll(COMMENT)].map(({ index, 0: comment }) => ({
      start: index,
      end: index + comment.length,
    }));
    return applyIgnoreComments([finding], text, comments);
  });
  return { ...result, findings: [...result.findings, ...numberFindings(found)] };
}
