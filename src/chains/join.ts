// Joins the scans of several repos: from each finding back through the calls of other repos that feed its parameter.
import type {
  FindingRoute,
  ForwardingHop,
  ScanFinding,
  ScanResult,
  ScanRoute,
  Severity,
} from '../engine/report/result.ts';
import { distance, fieldsRead, namesRepo } from './match.ts';

export const HOPS_PER_CHAIN = 6;
export const CHAINS_PER_FINDING = 20;

/** A finding at which a chain may end. */
type End = Pick<ScanFinding, 'id' | 'cap' | 'title' | 'severity' | 'routes'>;

/** All that joining needs of a scan, small enough to keep. */
export interface ChainInputs {
  hops: ForwardingHop[];
  routes: Pick<ScanRoute, 'method' | 'path'>[];
  ends: End[];
}

export interface RepoResult {
  repo: string;
  result: ChainInputs;
}

export interface Member<Finding = End> {
  repo: string;
  finding: Finding;
}

export interface JoinedChain {
  title: string;
  severity: Severity;
  /** From where input enters. */
  hops: Member<ForwardingHop>[];
  end: Member;
}

type Callers = Map<string, Member<ForwardingHop>[]>;

const SEVERITIES: Severity[] = ['Critical', 'High', 'Medium', 'Low'];

const routeKey = (repo: string, { method, path }: Pick<FindingRoute, 'method' | 'path'>): string =>
  JSON.stringify([repo, method, path]);

const isReported = ({ confidence, suppression }: ScanFinding): boolean => confidence !== 'Low' && !suppression;

export function inputsOf({
  findings,
  routes,
  hops = [],
}: Pick<ScanResult, 'findings' | 'routes' | 'hops'>): ChainInputs {
  const ends = findings.filter(isReported).flatMap(({ id, cap, title, severity, flow, routes: all }) => {
    // A route alone, without a parameter or a place, is where a finding stands and not where its input comes from.
    const ways = all.filter((way) => way.location !== null || way.parameter !== null);
    return flow[0]?.kind === 'source' && ways.length > 0 ? { id, cap, title, severity, routes: ways } : [];
  });
  return { hops: hops.filter(isReported), routes: routes.map(({ method, path }) => ({ method, path })), ends };
}

/** For each route, the hops that land on it. A hop lands on the routes that fit it best. */
function callersOf(repos: RepoResult[]): Callers {
  const callers: Callers = new Map();
  for (const { repo, result } of repos) {
    for (const finding of result.hops) {
      const { host } = finding.target;
      const named = repos.filter((other) => host !== null && namesRepo(host, other.repo));
      const others = (named.length > 0 ? named : repos).filter((other) => other.repo !== repo);
      const fits = others.flatMap((other) =>
        other.result.routes.flatMap((route) => {
          const away = distance(finding.target, route);
          return away === undefined ? [] : [{ away, key: routeKey(other.repo, route) }];
        }),
      );
      const best = fits.reduce((least, { away }) => Math.min(least, away), Number.POSITIVE_INFINITY);
      for (const key of new Set(fits.filter(({ away }) => away === best).map((fit) => fit.key))) {
        if (!callers.get(key)?.push({ repo, finding })) callers.set(key, [{ repo, finding }]);
      }
    }
  }
  return callers;
}

/** The ways into a hop's own repo by which input reaches `way` still able to cause the flaw. Null: by no known route. */
function waysThrough({ target, inputs }: ForwardingHop, way: FindingRoute, cap: string): (FindingRoute | null)[] {
  return inputs.flatMap((input) => {
    const { from, stops } = input;
    const fields = stops.includes(cap) ? undefined : fieldsRead(target, input, way);
    if (!fields) return [];
    return [from && { ...from, parameter: [...(from.parameter ? [from.parameter] : []), ...fields].join('.') || null }];
  });
}

/** Each longest run of hops that ends at the finding. */
function runsTo(end: Member, callers: Callers): Member<ForwardingHop>[][] {
  const runs: Member<ForwardingHop>[][] = [];
  const extend = (repo: string, ways: FindingRoute[], later: Member<ForwardingHop>[]): void => {
    const earlier = new Map<Member<ForwardingHop>['finding'], { hop: Member<ForwardingHop>; ways: FindingRoute[] }>();
    for (const way of later.length < HOPS_PER_CHAIN ? ways : []) {
      for (const hop of callers.get(routeKey(repo, way)) ?? []) {
        const through = later.some(({ finding }) => finding === hop.finding)
          ? []
          : waysThrough(hop.finding, way, end.finding.cap);
        if (through.length === 0) continue;
        const known = earlier.get(hop.finding)?.ways ?? [];
        const all = [...known, ...through.filter((one) => one !== null)];
        earlier.set(hop.finding, { hop, ways: [...new Map(all.map((one) => [JSON.stringify(one), one])).values()] });
      }
    }
    if (earlier.size === 0 && later.length > 0) runs.push(later);
    for (const { hop, ways: before } of earlier.values())
      if (runs.length < CHAINS_PER_FINDING) extend(hop.repo, before, [hop, ...later]);
  };
  extend(end.repo, end.finding.routes, []);
  return runs;
}

/** Most severe first. */
export function joinChains(repos: RepoResult[]): JoinedChain[] {
  const callers = callersOf(repos);
  const ends = repos.flatMap(({ repo, result }) => result.ends.map((finding) => ({ repo, finding })));
  const chains = (callers.size > 0 ? ends : []).flatMap((end) =>
    runsTo(end, callers).map((hops) => ({
      title: `${end.finding.title} in ${end.repo}, reached from ${hops[0]?.repo}`,
      severity: end.finding.severity,
      hops,
      end,
    })),
  );
  return chains.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
}

/** A hop as the finding that users see. */
export function findingOf({ target: _target, inputs: _inputs, basis: _basis, ...finding }: ForwardingHop): ScanFinding {
  return finding;
}
