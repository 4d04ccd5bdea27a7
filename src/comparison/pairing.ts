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
  isPaired: boolean;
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
  return { finding, basis, site, feed, routes, isPaired: false };
}

/** Null leaves a finding out of the step. */
type KeyOf = (entry: Entry) => string | null;

const keyed = (start: string, more: string | undefined): string | null => (more ? `${start}\n${more}` : null);
const isFree = ({ isPaired }: Entry): boolean => !isPaired;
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

interface StepOptions<Before extends Earlier> {
  inOrder?: boolean;
  may?: (before: Entry<Before>) => boolean;
  isUnsure?: boolean | ((before: Entry<Before>) => boolean);
}

/** The findings of either side that have no partner yet. */
class Pairer<Before extends Earlier, Now extends Compared> {
  readonly pairs: Pairing<Before, Now>[];
  earlier: Entry<Before>[];
  present: Entry<Now>[];

  constructor(earlier: Entry<Before>[], present: Entry<Now>[], pairs: Pairing<Before, Now>[] = []) {
    this.earlier = earlier;
    this.present = present;
    this.pairs = pairs;
  }

  get isDone(): boolean {
    return this.earlier.length === 0 || this.present.length === 0;
  }

  /** Works on each set of findings that share a key and are on both sides. Most sets are tiny, and so cheap to search. */
  within(keyOf: KeyOf, work: (group: Pairer<Before, Now>) => void, may?: StepOptions<Before>['may']): void {
    if (this.isDone) return;
    const start = this.pairs.length;
    const { earlier, present } = this;
    if (earlier.length === 1 && present.length === 1) {
      const before = earlier[0] as Entry<Before>;
      const key = may?.(before) === false ? null : keyOf(before);
      if (key !== null && key === keyOf(present[0] as Entry)) work(this);
      return;
    }
    const groups = groupBy(may ? earlier.filter(may) : earlier, keyOf);
    groups.delete(null);
    if (groups.size === 0) return;
    for (const [key, nows] of groupBy(present, keyOf)) {
      const befores = groups.get(key);
      if (befores) work(new Pairer(befores, nows, this.pairs));
    }
    if (this.pairs.length === start) return;
    this.earlier = earlier.filter(isFree);
    this.present = present.filter(isFree);
  }

  /** Pairs them in order if `inOrder`, and otherwise only one with one. */
  pair({ inOrder, isUnsure = false }: StepOptions<Before> = {}): void {
    const { earlier, present } = this;
    if (!inOrder && (earlier.length !== 1 || present.length !== 1)) return;
    const count = Math.min(earlier.length, present.length);
    for (let index = 0; index < count; index++) {
      const [before, now] = [earlier[index] as Entry<Before>, present[index] as Entry<Now>];
      this.pairs.push({ before, now, isUnsure: typeof isUnsure === 'function' ? isUnsure(before) : isUnsure });
      before.isPaired = true;
      now.isPaired = true;
    }
    this.earlier = earlier.slice(count);
    this.present = present.slice(count);
  }

  step(keyOf: KeyOf, options: StepOptions<Before> = {}): void {
    this.within(keyOf, (group) => group.pair(options), options.may);
  }
}

const differIn = <One>(all: One[], of: (one: One) => unknown): boolean =>
  all.some((one) => of(one) !== of(all[0] as One));

/**
 * Look-alikes agree in their code, input and routes. Nothing but order may tell them apart, so where their number changes
 * no decision is sure to be on the right one.
 */
function pairLookAlikes<Before extends Earlier, Now extends Compared>(alike: Pairer<Before, Now>): void {
  alike.pair();
  alike.step((entry) => exactFacts(entry) || null);
  if (alike.isDone) return;
  const growth = alike.present.length - alike.earlier.length;
  const isUnsureByOrder = growth > 0 || differIn(alike.earlier, ({ finding }) => finding.decision);
  const isUnsure = growth !== 0 && isUnsureByOrder;
  alike.step(({ basis, finding }) => `${basis.context}\n${finding.id}`, { isUnsure, inOrder: true });
  alike.step(({ basis }) => basis.context, { isUnsure, inOrder: true });
  alike.step(({ basis, finding }) => keyed(finding.id, basis.body), { isUnsure });
  alike.pair({ isUnsure: isUnsureByOrder, inOrder: true });
}

/** The same code and input in another file or function, or under another route's path. */
function pairMoved<Before extends Earlier, Now extends Compared>(
  sameCode: Pairer<Before, Now>,
  may: (before: Entry) => boolean,
): void {
  const byTraces = (group: Pairer<Before, Now>): void => {
    for (const traceOf of TRACES) group.step((entry) => traceOf(entry) || null, { may });
  };
  const pathOf = ({ finding }: Entry): string => finding.path;
  sameCode.within(({ routes }) => routes, byTraces);
  sameCode.within(
    ({ basis }) => listOf(basis.ways, ({ route, handler }) => handler || (route ?? '')),
    (group) => {
      byTraces(group);
      group.within(
        (entry) => entry.basis.body || pathOf(entry),
        (alike) => {
          // Look-alikes move together only out of one file and into one file.
          const isSpread = differIn<Entry>(alike.earlier, pathOf) || differIn<Entry>(alike.present, pathOf);
          if (!isSpread && alike.earlier.every(may)) pairLookAlikes(alike);
        },
      );
    },
  );
}

/** The same sink, now reached otherwise. */
function pairChanged<Before extends Earlier, Now extends Compared>(
  pairer: Pairer<Before, Now>,
  sight: Sight,
  isAlone: (entry: Entry) => boolean,
): void {
  pairer.within(
    ({ finding }) => finding.id,
    (group) => group.step(({ feed, routes }) => `${feed}\n${routes}`),
  );
  pairer.within(
    ({ site }) => site,
    (group) => {
      group.step(({ feed }) => feed);
      group.step(({ basis: { ways } }) => (ways[0] ? `${ways[0].source} ${ways[0].text}` : null));
      group.step(({ basis: { ways } }) => ways[0]?.source || null);
      group.step(({ basis }) => (basis.judged && basis.context) || null);
      if (!group.isDone && isAlone(group.earlier[0] as Entry)) group.pair();
    },
  );
  pairer.within(
    ({ finding }) => finding.id,
    (group) => group.step((entry) => (isAlone(entry) ? '' : null)),
  );
  const may = ({ finding }: Entry): boolean => sight.isDeleted(finding.path);
  const isUnsure = (entry: Entry): boolean => !isAlone(entry);
  pairer.step((entry) => keyed(fileNameOf(entry), entry.finding.rename_key), { may, isUnsure });
  pairer.step(({ finding }) => finding.rename_key ?? null, { may, isUnsure });
}

/** The sites at which either side has more than one finding. */
function crowdedSites(sides: Entry[][]): Set<string> {
  const crowded = new Set<string>();
  for (const side of sides) {
    const seen = new Set<string>();
    for (const { site } of side) (seen.has(site) ? crowded : seen).add(site);
  }
  return crowded;
}

export function pairUp<Before extends Earlier, Now extends Compared>(
  earlier: Entry<Before>[],
  present: Entry<Now>[],
  sight: Sight,
): Pairing<Before, Now>[] {
  const pairer = new Pairer(earlier, present);
  pairer.within(
    ({ site }) => site,
    (group) => group.within(({ feed, routes }) => `${feed}\n${routes}`, pairLookAlikes),
  );
  if (pairer.isDone) return pairer.pairs;
  // While a finding's own file cannot be read, the same code elsewhere may be a copy.
  const seenFiles = new Set(pairer.present.map(({ finding }) => finding.path));
  const mayMove = ({ finding: { path } }: Entry): boolean => seenFiles.has(path) || sight.whyUnread(path) === null;
  pairer.within(
    ({ basis, feed }) => `${basis.sink}\n${feed}`,
    (group) => pairMoved(group, mayMove),
  );
  if (pairer.isDone) return pairer.pairs;
  const crowded = crowdedSites([earlier, present]);
  pairChanged(pairer, sight, ({ site }) => !crowded.has(site));
  return pairer.pairs;
}
