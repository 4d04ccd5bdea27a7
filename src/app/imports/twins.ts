// Finds the finding that is the same flaw as another tool's result: the same kind at the same lines, the same
// advisory for the same package, or the same kind at the same route and parameter.
import type { FindingDetail, Origin } from '../../contract/finding.ts';
import type { ImportedSource, Place } from '../../contract/import.ts';
import { familyOf } from '../../formats/imports/kinds.ts';
import { servesPlace } from './layout.ts';

type Region = Pick<FindingDetail, 'path' | 'line' | 'column' | 'end_line'>;

interface Spot<Owner> {
  owner: Owner;
  region?: Region;
  /** A step of the flow, where tools that stop at the joining of a query report it. */
  enRoute?: boolean;
  route?: { method: string; path: string };
}

const ASSAYER = 'Assayer';
/** A longer match is a whole function, and overlaps flaws that it says nothing of. */
const MAX_LINES = 15;
/** Of the spots under one key, as on the one line of a minified file. */
const MAX_COMPARED = 500;

function lineKeys(family: string | null, { path, line, end_line }: Region): string[] {
  const count = family === null || line < 1 ? 0 : Math.min(end_line - line + 1, MAX_LINES);
  return Array.from({ length: count }, (_, offset) => `${family} ${line + offset} ${path}`);
}

function keysOf({ place, ...kind }: Pick<ImportedSource, 'cap' | 'cwe' | 'place'>): string[] {
  const family = familyOf(kind);
  if (place.kind === 'file') return lineKeys(family, place);
  if (place.kind === 'web') {
    // A broad CWE, such as 200 or 693, is shared by unrelated alerts on one page.
    const isBroad = family === null || family.startsWith('cwe-');
    return isBroad ? [] : [`${family} ${place.parameter} ${place.method} ${place.origin}${place.path}`];
  }
  const name = `${place.name.toLowerCase().replaceAll('_', '-')}@${place.version.replace(/^v/, '')}`;
  return place.advisories.map((id) => `${id} ${name} ${place.path}`);
}

function distance<Owner>({ region, enRoute }: Spot<Owner>, place: Place): number {
  if (!region || place.kind !== 'file') return 0;
  return (enRoute ? 1e9 : 0) + Math.abs(region.line - place.line) * 1e4 + Math.abs(region.column - place.column);
}

/** One rule's two matches in code are two flaws, though they lie on one line. Its two addresses may be one route. */
export function hasRoomFor(sources: ImportedSource[], { tool, rule, place }: ImportedSource): boolean {
  return place.kind === 'web' || !sources.some((each) => each.active && each.tool === tool && each.rule === rule);
}

export class TwinIndex<Owner> {
  /** By key, then by tool. */
  readonly #spots = new Map<string, Map<string, Spot<Owner>[]>>();

  #put(keys: string[], tool: string, spot: Spot<Owner>): void {
    for (const key of keys) {
      const byTool = this.#spots.get(key) ?? new Map<string, Spot<Owner>[]>();
      const spots = byTool.get(tool) ?? [];
      if (spots.length < MAX_COMPARED) spots.push(spot);
      this.#spots.set(key, byTool.set(tool, spots));
    }
  }

  addImported(owner: Owner, source: ImportedSource): void {
    this.#put(keysOf(source), source.tool, { owner, region: source.place.kind === 'file' ? source.place : undefined });
  }

  addOwn(owner: Owner, origin: Origin, detail: FindingDetail): void {
    const family = familyOf(detail);
    for (const route of detail.routes) this.#put([`${family} ${route.parameter}`], ASSAYER, { owner, route });
    // A live finding's line is only that of its handler.
    if (origin === 'Dynamic') return;
    const { path, line, column, end_line, dependency } = detail;
    if (dependency) {
      const advisories = dependency.advisories.flatMap(({ id, aliases }) => [id, ...aliases]);
      const place: Place = { kind: 'package', path, name: dependency.name, version: dependency.version, advisories };
      this.#put(keysOf({ ...detail, place }), ASSAYER, { owner });
      return;
    }
    this.#put(lineKeys(family, detail), ASSAYER, { owner, region: { path, line, column, end_line } });
    for (const region of detail.flow.filter(({ kind }) => kind === 'step')) {
      this.#put(lineKeys(family, { ...region, end_line: region.line }), ASSAYER, { owner, region, enRoute: true });
    }
  }

  /** The nearest finding of another tool that `accepts` the result. */
  find(source: ImportedSource, accepts: (owner: Owner) => boolean): Owner | undefined {
    const { place } = source;
    const routeKeys = place.kind === 'web' ? [`${familyOf(source)} ${place.parameter}`] : [];
    let best: Spot<Owner> | undefined;
    for (const key of [...routeKeys, ...keysOf(source)]) {
      for (const [tool, spots] of this.#spots.get(key) ?? []) {
        for (const spot of tool === source.tool ? [] : spots) {
          if (best && distance(spot, place) >= distance(best, place)) continue;
          if (spot.route && !(place.kind === 'web' && servesPlace(spot.route, place))) continue;
          if (accepts(spot.owner)) best = spot;
        }
      }
    }
    return best?.owner;
  }
}
