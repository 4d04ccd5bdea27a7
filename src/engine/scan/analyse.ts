// The stages that see a whole unit, in order: routes, taint, checks, report.
import { findAccessFlaws } from '../access/findings.ts';
import { mapAccess } from '../access/map.ts';
import type { Config, Scanned } from '../checks/context.ts';
import { contextOf, findSecretsAlone, runChecks } from '../checks/run.ts';
import { withoutQuickPatterns } from '../checks/slow-patterns.ts';
import type { Span } from '../ir/file.ts';
import { blindSpots } from '../report/blind-spots.ts';
import { checkDrafts } from '../report/check-findings.ts';
import { Symbols, stateFindings } from '../report/findings.ts';
import { flowDrafts } from '../report/flow-findings.ts';
import { forwardingHops, forwardingRule, isForwarding } from '../report/forwarding.ts';
import type { Unnumbered } from '../report/ids.ts';
import { outlineOf } from '../report/outline.ts';
import type { ForwardingHop, LibraryUse, ScanResult } from '../report/result.ts';
import { routeRows } from '../report/route-rows.ts';
import { rules } from '../report/rules.ts';
import { SourceText } from '../report/source-text.ts';
import { truncationReasons, workOf } from '../report/truncations.ts';
import type { Watched } from '../report/watched.ts';
import { withWrittenColumns } from '../report/written-columns.ts';
import { append } from '../resolve/hierarchy.ts';
import type { Resolution } from '../resolve/resolution.ts';
import { linkTemplates } from '../resolve/templates.ts';
import { findRoutes } from '../routes/inventory.ts';
import { describedRoutes } from '../routes/openapi.ts';
import { type Operation, operationsIn } from '../routes/openapi-operations.ts';
import { solveTaint } from '../taint/solve.ts';
import type { ScanOptions } from './options.ts';
import type { Reason } from './skip-reasons.ts';

export interface SecretSpan extends Span {
  path: string;
}

/** What only the analysis of the other languages shows. */
export interface Foreign {
  /** The shapes of the described routes that they serve. */
  routes: string[];
  /** What they know to be secret in the files that all share. */
  secrets: SecretSpan[];
}

export interface AnalysisOptions
  extends Pick<ScanOptions, 'repo' | 'modelDirs' | 'tests' | 'settings' | 'outline' | 'onProgress'> {
  /** The languages that are analysed apart from these files. */
  otherUnits: string[];
  foreign: Foreign;
  watched?: Watched[];
}

export interface AnalysisInput extends AnalysisOptions, Scanned {
  manifests: Map<string, string>;
  configs: (Config & { operations: Operation[] })[];
  readText: (path: string) => string;
}

export interface Analysis
  extends Pick<ScanResult, 'rules' | 'routes' | 'secrets' | 'route_code' | 'unknown_calls' | 'work' | 'unchecked'> {
  findings: Unnumbered[];
  hops: Unnumbered<ForwardingHop>[];
  secretSpans: SecretSpan[];
  library_uses?: LibraryUse[];
  /** By path. */
  limitHits: Map<string, Reason | null>;
}

type Secrets = Required<Pick<Analysis, 'secrets' | 'secretSpans'>>;

async function operationsOf({ configs, manifests }: AnalysisInput): Promise<Operation[]> {
  const read = new Set(configs.map(({ path }) => path));
  const others = [...manifests].filter(([path]) => !read.has(path)).map(([path, text]) => operationsIn(path, text));
  return [...configs.map(({ operations }) => operations), ...(await Promise.all(others))].flatMap((all) => all ?? []);
}

/** The text that findings may quote, and the secrets that are masked in it. */
function masking(found: Map<string, Span[]>, { foreign, readText }: AnalysisInput): Secrets & { text: SourceText } {
  for (const { path, ...span } of foreign.secrets) append(found, path, span);
  const secretSpans = [...found].flatMap(([path, spans]) => spans.map(({ start, end }) => ({ path, start, end })));
  const text = new SourceText(readText, found);
  return { text, secretSpans, secrets: secretSpans.map((span) => text.region(span.path, span)) };
}

/** Tests are searched for secrets alone. */
export function analyseTests(resolution: Resolution, input: AnalysisInput): Secrets & Pick<Analysis, 'findings'> {
  const checks = findSecretsAlone(resolution, input, input.readText);
  const { text, ...secrets } = masking(checks.secrets, input);
  return { ...secrets, findings: stateFindings(checkDrafts(checks.hits, text), input.repo, new Symbols([]), text) };
}

export async function analyseProgram(resolution: Resolution, input: AnalysisInput): Promise<Analysis> {
  const { repo, readText, onProgress } = input;
  linkTemplates(resolution);
  const routes = findRoutes(resolution);
  routes.push(...describedRoutes(resolution, await operationsOf(input), routes, input.foreign.routes));
  onProgress?.({ phase: 'analyse', done: 0, total: 1 });
  const found = solveTaint(resolution, routes);
  // A page's own script is judged beside the rest of its language.
  const own = found.filter(({ entry }) => !input.otherUnits.includes(entry.file.language));
  const context = contextOf(resolution, routes, input, readText);
  const access = mapAccess(context);
  const checks = runChecks(context, findAccessFlaws(context, access));
  const judged = await withoutQuickPatterns(resolution, own);
  onProgress?.({ phase: 'report', done: 0, total: 1 });

  const { text, secrets, secretSpans } = masking(checks.secrets, input);
  const symbols = new Symbols(routes);
  const { budget } = resolution.program;
  const rows = routeRows(resolution, routes, access, symbols, text);
  const flows = withWrittenColumns({ ...input, resolution, routes, functions: [], textOf: readText }, rows, judged);
  return {
    findings: stateFindings(
      [
        ...flowDrafts(
          resolution,
          flows.filter((flow) => !isForwarding(flow)),
          text,
        ),
        ...checkDrafts(checks.hits, text),
      ],
      repo,
      symbols,
      text,
    ),
    hops: forwardingHops(resolution, flows.filter(isForwarding), repo, symbols, text),
    rules: [...rules, forwardingRule],
    routes: rows,
    unchecked: blindSpots(resolution, routes),
    secrets,
    secretSpans,
    ...(input.outline && outlineOf(resolution, routes, text)),
    work: workOf(budget),
    limitHits: truncationReasons(budget, text),
    // Last, so that its steps and limits do not count against the findings above.
    ...(input.watched?.length && {
      library_uses: (await import('../report/library-uses.ts')).libraryUses(resolution, routes, input.watched, text),
    }),
  };
}
