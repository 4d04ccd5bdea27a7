// What a comparison needs of a finding. An earlier one may come from the store, from a report or from a scan.
import type { Basis, FileReport, FlowStep, ScanFinding, Way } from '../engine/report/result.ts';

export type EarlierFile = Pick<FileReport, 'path' | 'status' | 'sha256'>;

export interface Compared extends Pick<ScanFinding, 'id' | 'path' | 'cap' | 'severity'> {
  rename_key?: string | undefined;
  basis?: KeptBasis | undefined;
  /** These two stand in for a basis. */
  routes?: ScanFinding['routes'];
  flow?: Pick<FlowStep, 'path' | 'code'>[];
}

export interface KeptBasis extends Basis {
  /** Ways that went out of sight with a file that could not be read. They are not new when they return. */
  unseen_ways?: Way[];
}

export interface Earlier extends Compared {
  /** It was gone already, or is on another branch, so it gets only the findings that no other takes. */
  isDormant?: boolean;
  /** What was decided of it. Look-alikes that differ in this must not be mistaken for each other. */
  decision?: string;
  /** The files of the scan that last saw it. Findings of one scan share the array. */
  scanned?: EarlierFile[] | undefined;
}

const QUOTED = /"[^"\n]*"|'[^'\n]*'/g;
const squeezed = (code: string): string => code.replace(/[\s();]/g, '').replace(/["`]/g, "'");

/** The nearest thing to a basis in what a finding shows, for comparing with one that has none. */
export function shownBasis({ id, rename_key, cap, path, routes = [], flow = [] }: Compared): KeptBasis {
  const line = squeezed(flow.at(-1)?.code ?? '');
  const joined = flow.flatMap(({ code }) => code.match(QUOTED) ?? []);
  const text = [...new Set(joined.map(squeezed))].join('');
  const stars = cap === 'hardcoded_secret' ? /\*+/.exec(line)?.[0] : undefined;
  const ways = routes.map(({ method, path: route, location, parameter }): Way => {
    const source = [location, parameter].filter(Boolean).join(' ');
    return { route: `${method} ${route}`, handler: '', guards: 0, source, text: '' };
  });
  return {
    sink: `${cap} ${line || (rename_key ?? id)}`,
    symbol: '',
    body: rename_key ?? '',
    // Which of several flows is shown is up to the engine, so this only tells look-alikes apart.
    context: text,
    ways,
    ...(stars && { judged: [{ news: 'The secret has changed.', value: String(stars.length) }] }),
    files: [...new Set([path, ...flow.map((step) => step.path)])],
  };
}

/** For a report, which others may read. What a finding depends on is of no use there. */
export function sharedBasis({ imports: _imports, judged, ...basis }: Basis): Basis {
  return { ...basis, ...(judged && { judged: judged.map(({ news, value }) => ({ news, value })) }) };
}

/** For the store. `seal` gives a name for its key, a colon and a keyed hash. */
export function sealedBasis(basis: Basis, seal: (value: string) => string): Basis {
  if (!basis.judged) return basis;
  const judged = basis.judged.map((fact) =>
    fact.private_value === undefined ? fact : { ...fact, private_value: seal(fact.private_value) },
  );
  return { ...basis, judged };
}
