// Joins the units' results. Each unit saw the templates and config files, so what stands in those may come twice.
import { groupBy } from '../../platform/batches.ts';
import { limits } from '../ir/limits.ts';
import { compareText, numberFindings, type Unnumbered } from '../report/ids.ts';
import type { FileReport, ScanResult, ScanRoute } from '../report/result.ts';
import { shapeOf } from '../routes/paths.ts';
import type { Foreign, SecretSpan } from './analyse.ts';
import type { UnitResult } from './analyse-unit.ts';
import { byPath, type ScanInputs } from './scan-inputs.ts';

const CONFIDENCES = ['Low', 'Medium', 'High'];

const compareRoutes = (a: ScanRoute, b: ScanRoute): number =>
  compareText(a.path, b.path) || compareText(a.method, b.method) || compareText(a.handler.path, b.handler.path);

function distinct<Item>(items: Item[]): Item[] {
  return [...groupBy(items, (item) => JSON.stringify(item)).values()].map(([first]) => first as Item);
}

/** The surest account of a flaw, with every route to it. */
function joined<Finding extends Unnumbered>(twins: Finding[]): Finding {
  const ranked = twins.toSorted(
    (a, b) =>
      CONFIDENCES.indexOf(b.confidence) - CONFIDENCES.indexOf(a.confidence) || b.routes.length - a.routes.length,
  );
  const best = ranked[0] as Finding;
  if (twins.length === 1) return best;
  return { ...best, routes: distinct(ranked.flatMap(({ routes }) => routes)).slice(0, limits.routesPerFinding) };
}

function mergeFindings<Finding extends Unnumbered>(byUnit: Finding[][]): Finding[] {
  const placeOf = ({ path, line, column, end_line, end_column, rule, content }: Finding): string =>
    JSON.stringify([path, line, column, end_line, end_column, rule, content]);
  // What one unit reports twice at a place is two findings.
  const keyed = byUnit.flatMap((findings) =>
    [...groupBy(findings, placeOf)].flatMap(([place, alike]) =>
      alike.map((finding, index) => ({ key: `${place} ${index}`, finding })),
    ),
  );
  return [...groupBy(keyed, ({ key }) => key).values()].map((twins) => joined(twins.map(({ finding }) => finding)));
}

/** A file is analysed only if every unit that has it says so. */
function mergeFiles(reports: FileReport[]): FileReport[] {
  const byFile = groupBy(reports, ({ path, language }) => `${language} ${path}`);
  return [...byFile.values()].map((all) => all.find(({ reason }) => reason) ?? (all[0] as FileReport));
}

/** The routes that this unit took from an API description, though another language's code registers them. */
function servedElsewhere(unit: UnitResult, all: UnitResult[]): string[] {
  const shapesIn = (units: UnitResult[], isDescribed: boolean): string[] =>
    units.flatMap(({ routes }) =>
      routes.filter(({ framework }) => (framework === 'OpenAPI') === isDescribed).map(shapeOf),
    );
  const registered = new Set(shapesIn(all, false));
  return shapesIn([unit], true).filter((shape) => registered.has(shape));
}

/** The secrets in this unit's files that only another knows of, such as a key that a page hands to a module. */
function secretElsewhere(unit: UnitResult, all: UnitResult[]): SecretSpan[] {
  const paths = new Set(unit.files.map(({ path }) => path));
  const known = new Set(unit.secretSpans.map((span) => JSON.stringify(span)));
  const found = distinct(all.flatMap(({ secretSpans }) => secretSpans));
  return found.filter((span) => paths.has(span.path) && !known.has(JSON.stringify(span)));
}

export function foreignTo(unit: UnitResult, all: UnitResult[]): Foreign {
  return { routes: servedElsewhere(unit, all), secrets: secretElsewhere(unit, all) };
}

function summed(counts: Record<string, number>[]): Record<string, number> {
  const sums: Record<string, number> = {};
  for (const [name, count] of counts.flatMap((one) => Object.entries(one))) sums[name] = (sums[name] ?? 0) + count;
  return sums;
}

export function mergeUnits(units: UnitResult[], { skipped, manifests }: ScanInputs): ScanResult {
  const outline = units.some(({ route_code }) => route_code) && {
    route_code: distinct(units.flatMap(({ route_code = [] }) => route_code)),
    unknown_calls: distinct(units.flatMap(({ unknown_calls = [] }) => unknown_calls)),
  };
  return {
    findings: numberFindings(mergeFindings(units.map(({ findings }) => findings))),
    hops: numberFindings(mergeFindings(units.map(({ hops }) => hops))),
    rules: units[0]?.rules ?? [],
    routes: units.flatMap(({ routes }) => routes).sort(compareRoutes),
    files: [...mergeFiles(units.flatMap(({ files }) => files)), ...skipped].sort(byPath),
    manifests: [...manifests.keys()],
    unchecked: units.flatMap(({ unchecked = [] }) => unchecked),
    secrets: distinct(units.flatMap(({ secrets = [] }) => secrets)),
    work: {
      steps: summed(units.map(({ work }) => work?.steps ?? {})),
      truncations: summed(units.map(({ work }) => work?.truncations ?? {})),
    },
    ...outline,
    library_uses: units.flatMap(({ library_uses = [] }) => library_uses),
  };
}
