// From a report's bytes to findings that are placed in the repo and free of secrets. It runs in a child process.
import type { FindingDetail, FlowStep } from '../../contract/finding.ts';
import type { Place } from '../../contract/import.ts';
import { kindOf, OTHER, SECRET } from '../../formats/imports/kinds.ts';
import { createMask, type Mask, withoutQuotedSecret } from '../../formats/imports/mask.ts';
import { readReport } from '../../formats/imports/read-report.ts';
import type { ToolResult, ToolRun } from '../../formats/imports/result.ts';
import { plural } from '../../formats/words.ts';
import { groupBy } from '../../platform/batches.ts';
import { sha256 } from '../../platform/hash.ts';
import { filesLikelyThere, isAbsolutePath, type Layout, lacksAll, pathPlacer, routeFinder } from './layout.ts';
import { identityOf, marksOf } from './marks.ts';
import { type ImportJob, type Item, type PreparedReport, type Scope, scopeKey } from './prepared.ts';

const ABOUT_SECRETS = /secret|credential|passw(or)?d|(api|private|access).?key|token|leaks\b|trufflehog/i;

interface Context {
  layout: Layout;
  mask: Mask;
  placePath(path: string): string;
  findRoute: ReturnType<typeof routeFinder>;
}

async function maskedPlace(place: Place, { mask, placePath }: Context): Promise<Place> {
  if (place.kind !== 'web') return { ...place, path: placePath(place.path) };
  const query = place.query.filter((name) => /^[\w.[\]-]{1,100}$/.test(name));
  const parameter = place.parameter && (await mask(place.parameter, 200));
  return { ...place, query, parameter, path: await mask(place.path, 1000) };
}

/** A live finding lies at its handler if that is known, else at a file that stands for the repo. */
function whereOf(
  place: Place,
  { layout, findRoute }: Context,
): Pick<FindingDetail, 'path' | 'line' | 'column' | 'end_line' | 'end_column' | 'routes'> {
  const route = place.kind === 'web' ? findRoute(place) : undefined;
  const exact = place.kind === 'file' && place.line > 0 ? place : undefined;
  const line = exact?.line ?? route?.handler.line ?? 1;
  const column = exact?.column || 1;
  return {
    path: (place.kind === 'web' ? route?.handler.path : place.path) || (layout.files[0] ?? '.'),
    ...{ line, column, end_line: exact?.end_line ?? line, end_column: exact?.end_column || column },
    routes:
      place.kind === 'web'
        ? [
            {
              method: place.method,
              path: route?.path ?? place.path,
              parameter: place.parameter,
              location: place.location,
            },
          ]
        : [],
  };
}

async function toItem(
  result: ToolResult,
  { tool, category }: Scope,
  context: Context,
): Promise<Omit<Item, 'identity'>> {
  const { mask, placePath } = context;
  const { place, severity, confidence, snippet } = result;
  const kind = result.cap ? { cap: result.cap, cwe: result.cwes[0] ?? 0 } : kindOf(result.cwes, place.kind === 'web');
  const isSecret =
    place.kind === 'file' &&
    (kind.cap === SECRET || (kind.cap === OTHER && ABOUT_SECRETS.test(`${tool} ${result.rule} ${result.title}`)));
  const worded = (text: string, maxLength: number): Promise<string> =>
    mask(isSecret ? withoutQuotedSecret(text, snippet ?? '') : text, maxLength);
  const rule = await mask(result.rule, 300);
  const title = (await worded(result.title, 200)) || rule;
  const message = (await worded(result.message, 2000)) || title;
  const { routes, ...region } = whereOf(place, context);
  const sink: FlowStep[] = snippet ? [{ ...region, kind: 'sink', message: '', code: snippet }] : [];
  const flow: FlowStep[] = [];
  for (const step of isSecret ? [] : result.flow?.length ? result.flow : sink) {
    const code = (await mask(step.code, 300)).split(/\r?\n/)[0] ?? '';
    flow.push({ ...step, path: placePath(step.path), message: (await mask(step.message, 300)) || title, code });
  }
  const address = place.kind === 'web' && `${place.method} ${place.origin}${place.path}`;
  const parameter = place.kind === 'web' && place.parameter ? ` (${place.parameter})` : '';
  return {
    source: { tool, category, rule, ...kind, place, marks: marksOf(result), active: true },
    detail: {
      ...{ ...region, ...kind, rule, title, severity, confidence, routes, flow },
      message: address ? `${address}${parameter}: ${message}` : message,
      remediation: await worded(result.remediation ?? '', 2000),
      suppression: result.suppression === undefined ? null : { reason: await mask(result.suppression, 500) },
    },
  };
}

/** A fingerprint that several results share is a placeholder, and tells none of them apart. */
function dropSharedFingerprints(results: ToolResult[]): void {
  for (const sharing of groupBy(results, ({ fingerprint }) => fingerprint).values()) {
    if (sharing.length > 1) for (const result of sharing) result.fingerprint = undefined;
  }
}

/** A file of the repo that the tool does not list as read was outside this run, as in a diff scan. */
function unreadPathsOf(runs: ToolRun[], { layout, placePath }: Context): string[] {
  const failed = runs.flatMap(({ failedPaths = [] }) => failedPaths.map(placePath));
  if (runs.some(({ readPaths }) => !readPaths)) return failed;
  const read = new Set(runs.flatMap(({ readPaths = [] }) => readPaths.map(placePath)));
  return [...failed, ...filesLikelyThere(layout).filter((path) => !read.has(path))];
}

/** Throws `DamagedReport`. */
export async function prepareReport(bytes: Uint8Array, { query, layout }: ImportJob): Promise<PreparedReport> {
  const { format, runs } = readReport(bytes, query.format);
  const paths = runs.flatMap(({ results, readPaths = [] }) => [
    ...results.flatMap(({ place }) => (place.kind === 'web' ? [] : place.path)),
    ...readPaths,
  ]);
  const placePath = pathPlacer(paths, layout, query.root);
  const context: Context = { layout, placePath, mask: createMask(), findRoute: routeFinder(layout) };
  const report: PreparedReport = { format, digest: '', scopes: [], items: [], skipped: 0, duplicates: 0, warnings: [] };
  for (const run of runs) {
    run.tool = run.tool.slice(0, 100);
    run.category = query.category ?? run.category.slice(0, 200);
    report.skipped += run.skipped;
    report.duplicates += run.duplicates ?? 0;
  }
  for (const parts of groupBy(runs, scopeKey).values()) {
    const { tool, category } = parts[0] as ToolRun;
    const failure = parts.find((part) => part.failure)?.failure;
    if (failure) report.warnings.push(`The report of ${tool} closes no finding, since ${failure}.`);
    const scope = { tool, category, complete: !failure && !query.partial, unreadPaths: unreadPathsOf(parts, context) };
    report.scopes.push(scope);
    const distinct = new Map<string, ToolResult>();
    for (const reported of parts.flatMap(({ results }) => results)) {
      const result = { ...reported, place: await maskedPlace(reported.place, context) };
      const identity = identityOf(result);
      if (distinct.has(identity)) report.duplicates++;
      // Of two that are the same, one that is not suppressed speaks for both.
      if (!distinct.has(identity) || distinct.get(identity)?.suppression !== undefined) distinct.set(identity, result);
    }
    dropSharedFingerprints([...distinct.values()]);
    for (const [identity, result] of distinct)
      report.items.push({ identity, ...(await toItem(result, scope, context)) });
  }
  const outside = report.items.filter(({ detail }) => isAbsolutePath(detail.path)).length;
  if (outside > 0) {
    const advice = 'Name the folder that was its root with root=.';
    report.warnings.push(`The path of ${plural(outside, 'result')} could not be placed in the repo. ${advice}`);
  }
  const files = new Set(
    report.items.flatMap(({ source: { place } }) => (place.kind === 'web' ? [] : place.path || [])),
  );
  if (outside === 0 && lacksAll([...files], layout))
    report.warnings.push(
      `None of the report's files, such as ${[...files][0]}, is in ${layout.repo}. It may be of another repo.`,
    );
  if (runs.length === 0) report.warnings.push('The report names no tool, so it changes nothing.');
  const outcome = [report.scopes, report.items.map(({ identity, detail }) => identity + detail.path)];
  return { ...report, digest: sha256(sha256(bytes) + JSON.stringify(outcome)) };
}
