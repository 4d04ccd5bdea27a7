// Which earlier finding each present one is. Each step pairs what is left by a key, from the surest to the loosest,
// so time grows in line with the number of findings.
import { posix } from 'node:path';
import type { Way } from '../engine/report/result.ts';
import { groupBy } from '../platform/batches.ts';
import type { Compared, Earlier, KeptBasis } from './finding.ts';
import type { Sight } from './sight.ts';

export interface Entry<Finding extends Compared = Compared> {
  finding: Finding;
  basis: KeptBasis;
  /** The sink's code, in its file and function. */
  site: string;
  /** What reaches it, and what was judged of it. */
  feed: string;
  routes: string;
  /** All three. Findings that agree in this are look-alikes. */
  look: string;
}

export interface Pairing<Before extends Earlier, Now extends Compared> {
  before: Entry<Before>;
  now: Entry<Now>;
  /** It could as well be a look-alike of which something else was decided. */
  isUnsure: boolean;
}

function listOf(ways: Way[], keyOf: (way: Way) => string): string {
  return ways.length === 1 ? keyOf(ways[0] as Way) : [...new Set(ways.map(keyOf))].sort().join('\t');
}

export function entryOf<Finding extends Compared>(finding: Finding, basis: KeptBasis): Entry<Finding> {
  const site = `${basis.sink}\n${finding.path}\n${basis.symbol}`;
  const facts = basis.judged?.map(({ value }) => value).join('\t') ?? '';
  const feed = `${listOf(basis.ways, ({ source, text }) => `${source} ${text}`)}\n${facts}`;
  const routes = listOf(basis.ways, ({ route }) => route ?? '');
  return { finding, basis, site, feed, routes, look: `${site}\n${feed}\n${routes}` };
}

/** Null leaves a finding out of the step. */
type KeyOf = (entry: Entry) => string | null;

const keyed = (start: string, more: string | undefined): string | null => (more ? `${start}\n${more}` : null);
const exactFacts = ({ basis }: Entry): string | undefined => basis.judged?.map((fact) => fact.private_value).join('');
const nameOf = ({ basis }: Entry): string => basis.symbol.slice(basis.symbol.lastIndexOf('.') + 1);
const fileNameOf = ({ finding }: Entry): string => posix.basename(finding.path);

/** What, besides its code and its input, shows that a finding in another place is the same one. */
const TRACES: ((entry: Entry) => string | undefined)[] = [
  exactFacts,
  (entry) => keyed(entry.finding.path, entry.basis.body) ?? undefined,
  (entry) => keyed(fileNameOf(entry), entry.basis.body) ?? undefined,
  ({ basis }) => basis.body,
  (entry) => keyed(fileNameOf(entry), entry.routes) ?? undefined,
  ({ routes }) => routes,
  nameOf,
  ({ basis }) => (basis.body ? undefined : basis.context),
];

/** The keys whose entries, on either side, meet the test. */
function keysWhere<One>(sides: One[][], keyOf: (entry: One) => string, test: (all: One[]) => boolean): Set<string> {
  return new Set(sides.flatMap((side) => [...groupBy(side, keyOf)].flatMap(([key, all]) => (test(all) ? key : []))));
}

class Pairer<Before extends Earlier, Now extends Compared> {
  readonly pairs: Pairing<Before, Now>[] = [];
  earlier: Entry<Before>[];
  present: Entry<Now>[];

  constructor(earlier: Entry<Before>[], present: Entry<Now>[]) {
    this.earlier = earlier;
    this.present = present;
  }

  /** Pairs those that share a key: in order if `inOrder`, and otherwise only one with one. */
  step(
    keyOf: KeyOf,
    options: {
      inOrder?: boolean;
      may?: (before: Entry<Before>) => boolean;
      isUnsure?: (before: Entry<Before>) => boolean;
    } = {},
  ): void {
    if (this.earlier.length === 0 || this.present.length === 0) return;
    const { inOrder, may, isUnsure } = options;
    const groups = groupBy(may ? this.earlier.filter(may) : this.earlier, keyOf);
    groups.delete(null);
    if (groups.size === 0) return;
    const taken = new Set<Entry>();
    for (const [key, nows] of groupBy(this.present, keyOf)) {
      const befores = groups.get(key);
      if (!befores || (!inOrder && befores.length + nows.length > 2)) continue;
      for (let index = 0; index < Math.min(befores.length, nows.length); index++) {
        const [before, now] = [befores[index] as Entry<Before>, nows[index] as Entry<Now>];
        this.pairs.push({ before, now, isUnsure: isUnsure?.(before) ?? false });
        taken.add(before).add(now);
      }
    }
    if (taken.size === 0) return;
    this.earlier = this.earlier.filter((entry) => !taken.has(entry));
    this.present = this.present.filter((entry) => !taken.has(entry));
  }
}

/** Nothing but order may tell look-alikes apart, so where their number changes no decision is sure to be on the right one. */
function pairLookAlikes<Before extends Earlier, Now extends Compared>(
  pairer: Pairer<Before, Now>,
  lookOf: (entry: Entry) => string,
  may?: (before: Entry<Before>) => boolean,
): void {
  pairer.step(lookOf, { may });
  pairer.step((entry) => keyed(lookOf(entry), exactFacts(entry)), { may });
  const [befores, nows] = [groupBy(pairer.earlier, lookOf), groupBy(pairer.present, lookOf)];
  const growthOf = (entry: Entry): number =>
    (nows.get(lookOf(entry))?.length ?? 0) - (befores.get(lookOf(entry))?.length ?? 0);
  const mixed = keysWhere([pairer.earlier], lookOf, (all) =>
    all.some(({ finding }) => finding.decision !== all[0]?.finding.decision),
  );
  const isUnsureByOrder = (entry: Entry): boolean => growthOf(entry) > 0 || mixed.has(lookOf(entry));
  const isUnsure = (entry: Entry): boolean => growthOf(entry) !== 0 && isUnsureByOrder(entry);
  const byContext = (entry: Entry): string => `${lookOf(entry)}\n${entry.basis.context}`;
  pairer.step((entry) => `${byContext(entry)}\n${entry.finding.id}`, { may, isUnsure, inOrder: true });
  pairer.step(byContext, { may, isUnsure, inOrder: true });
  pairer.step((entry) => keyed(`${lookOf(entry)}\n${entry.finding.id}`, entry.basis.body), { may, isUnsure });
  pairer.step(lookOf, { may, isUnsure: isUnsureByOrder, inOrder: true });
}

/** The same code and input in another file or function, or under another route's path. */
function pairMoved<Before extends Earlier, Now extends Compared>(pairer: Pairer<Before, Now>, sight: Sight): void {
  // While a finding's own file cannot be read, the same code elsewhere may be a copy.
  const seenFiles = new Set(pairer.present.map(({ finding }) => finding.path));
  const may = ({ finding: { path } }: Entry): boolean => seenFiles.has(path) || sight.whyUnread(path) === null;
  const byRoutes = ({ basis, feed, routes }: Entry): string => `${basis.sink}\n${feed}\n${routes}`;
  const byHandlers = ({ basis, feed }: Entry): string =>
    `${basis.sink}\n${feed}\n${listOf(basis.ways, ({ route, handler }) => handler || (route ?? ''))}`;
  for (const codeOf of [byRoutes, byHandlers]) {
    for (const traceOf of TRACES) pairer.step((entry) => keyed(codeOf(entry), traceOf(entry)), { may });
  }
  // Look-alikes move together only out of one file and into one file.
  const lookOf = (entry: Entry): string => `${byHandlers(entry)}\n${entry.basis.body || entry.finding.path}`;
  const spread = keysWhere<Entry>([pairer.earlier, pairer.present], lookOf, (all) =>
    all.some(({ finding }) => finding.path !== all[0]?.finding.path),
  );
  pairLookAlikes(pairer, lookOf, (entry) => may(entry) && !spread.has(lookOf(entry)));
}

/** The same sink, now reached otherwise. */
function pairChanged<Before extends Earlier, Now extends Compared>(
  pairer: Pairer<Before, Now>,
  sight: Sight,
  isAlone: (entry: Entry) => boolean,
): void {
  const firstOf = (keyOf: (way: Way) => string) => (entry: Entry) =>
    keyed(entry.site, entry.basis.ways[0] && keyOf(entry.basis.ways[0]));
  pairer.step(({ finding, feed, routes }) => `${finding.id}\n${feed}\n${routes}`);
  pairer.step(({ site, feed }) => `${site}\n${feed}`);
  pairer.step(firstOf(({ source, text }) => `${source} ${text}`));
  pairer.step(firstOf(({ source }) => source));
  pairer.step(({ site, basis }) => keyed(site, basis.judged && basis.context));
  pairer.step((entry) => (isAlone(entry) ? entry.site : null));
  pairer.step((entry) => (isAlone(entry) ? entry.finding.id : null));
  const may = ({ finding }: Entry): boolean => sight.isDeleted(finding.path);
  const isUnsure = (entry: Entry): boolean => !isAlone(entry);
  pairer.step((entry) => keyed(fileNameOf(entry), entry.finding.rename_key), { may, isUnsure });
  pairer.step(({ finding }) => finding.rename_key ?? null, { may, isUnsure });
}

export function pairUp<Before extends Earlier, Now extends Compared>(
  earlier: Entry<Before>[],
  present: Entry<Now>[],
  sight: Sight,
): Pairing<Before, Now>[] {
  const pairer = new Pairer(earlier, present);
  pairLookAlikes(pairer, ({ look }) => look);
  if (pairer.earlier.length === 0 || pairer.present.length === 0) return pairer.pairs;
  pairMoved(pairer, sight);
  const crowded = keysWhere<Entry>(
    [earlier, present],
    ({ site }) => site,
    (all) => all.length > 1,
  );
  pairChanged(pairer, sight, ({ site }) => !crowded.has(site));
  return pairer.pairs;
}
