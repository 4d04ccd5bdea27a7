// The stages that see a whole unit, in order: link and resolve, routes, taint, checks, report.
import type { Config, Scanned } from '../checks/context.ts';
import { findSecretsAlone, runChecks } from '../checks/run.ts';
import { withoutQuickPatterns } from '../checks/slow-patterns.ts';
import { mentionsSecret } from '../checks/words.ts';
import type { FileIR, Span } from '../ir/file.ts';
import { languages } from '../languages/registry.ts';
import { Library } from '../models/library.ts';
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
import type { LanguageContext } from '../resolve/entities.ts';
import { append } from '../resolve/hierarchy.ts';
import type { Resolution } from '../resolve/resolution.ts';
import { resolve } from '../resolve/resolve.ts';
import { linkTemplates } from '../resolve/templates.ts';
import { findRoutes } from '../routes/inventory.ts';
import { describedRoutes } from '../routes/openapi.ts';
import { type Operation, operationsIn } from '../routes/openapi-operations.ts';
import { solveTaint } from '../taint/solve.ts';
import { builtInModels, userModels } from './model-loader.ts';
import type { ScanOptions } from './options.ts';
import type { Reason } from './skip-reasons.ts';
import { markTests } from './test-code.ts';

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

interface AnalysisInput extends AnalysisOptions, Scanned {
  files: FileIR[];
  /** The paths that the user asked for by name. */
  forced: Set<string>;
  manifests: Map<string, string>;
  configs: (Config & { operations: Operation[] })[];
  readText: (path: string) => string;
}

interface Analysis extends Pick<ScanResult, 'rules' | 'routes' | 'secrets' | 'route_code' | 'unknown_calls' | 'work'> {
  findings: Unnumbered[];
  hops: Unnumbered<ForwardingHop>[];
  secretSpans: SecretSpan[];
  library_uses?: LibraryUse[];
  /** By path. */
  limitHits: Map<string, Reason | null>;
}

type Contexts = Map<string, LanguageContext>;

async function languageContexts(
  files: FileIR[],
  manifests: Map<string, string>,
  libraryOf: (language: string) => Library,
): Promise<Contexts> {
  const contexts: Contexts = new Map();
  for (const { name, traits, link } of languages) {
    const own = files.filter(({ language }) => language === name);
    if (own.length === 0) continue;
    const library = libraryOf(name);
    const linker = await link({
      files: own,
      manifests,
      isModelled: (path) => library.find(path) !== undefined,
      generatedAs: (path) => library.generatedAs(path),
    });
    contexts.set(name, { traits, library, linker });
  }
  return contexts;
}

/** The program is linked without its tests, so that no test can change what one of its names means. */
async function resolveApart(input: AnalysisInput): Promise<{ resolution: Resolution; ofTests: () => Resolution }> {
  const { files, manifests, forced, readText } = input;
  const extra = [...(input.settings?.models ?? []), ...(await userModels(input.modelDirs ?? []))];
  const libraryOf = (name: string): Library =>
    new Library([...builtInModels(name), ...extra.filter(({ language }) => language.includes(name))]);
  const all = await languageContexts(files, manifests, libraryOf);
  markTests(files, all, forced, input.tests);
  const program = files.filter(({ standing }) => standing !== 'test');
  const own =
    program.length === files.length
      ? all
      : await languageContexts(program, manifests, (name) => (all.get(name) as LanguageContext).library);
  const mayHoldSecret = ({ path }: FileIR): boolean =>
    Boolean(input.shaped.get(path)?.length) || mentionsSecret(readText(path));
  const searched = files.filter((file) => file.standing === 'test' && mayHoldSecret(file));
  return { resolution: resolve(program, own), ofTests: () => resolve(searched, all) };
}

async function operationsOf({ configs, manifests }: AnalysisInput): Promise<Operation[]> {
  const read = new Set(configs.map(({ path }) => path));
  const others = [...manifests].filter(([path]) => !read.has(path)).map(([path, text]) => operationsIn(path, text));
  return [...configs.map(({ operations }) => operations), ...(await Promise.all(others))].flatMap((all) => all ?? []);
}

export async function analyse(input: AnalysisInput): Promise<Analysis> {
  const { repo, readText, onProgress } = input;
  onProgress?.({ phase: 'resolve', done: 0, total: 1 });
  const { resolution, ofTests } = await resolveApart(input);
  linkTemplates(resolution);
  const routes = findRoutes(resolution);
  routes.push(...describedRoutes(resolution, await operationsOf(input), routes, input.foreign.routes));
  onProgress?.({ phase: 'analyse', done: 0, total: 1 });
  const found = solveTaint(resolution, routes);
  // A page's own script is judged beside the rest of its language.
  const own = found.filter(({ entry }) => !input.otherUnits.includes(entry.file.language));
  const checks = runChecks(resolution, routes, input, readText);
  const judged = await withoutQuickPatterns(resolution, own);
  const inTests = findSecretsAlone(ofTests(), input, readText);
  checks.hits.push(...inTests.hits);
  for (const [path, spans] of inTests.secrets) checks.secrets.set(path, spans);
  onProgress?.({ phase: 'report', done: 0, total: 1 });

  for (const { path, ...span } of input.foreign.secrets) append(checks.secrets, path, span);
  const secretSpans = [...checks.secrets].flatMap(([path, spans]) =>
    spans.map(({ start, end }) => ({ path, start, end })),
  );
  const text = new SourceText(readText, checks.secrets);
  const symbols = new Symbols(routes);
  const { budget } = resolution.program;
  const rows = routeRows(resolution, routes, symbols, text);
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
    secrets: secretSpans.map((span) => text.region(span.path, span)),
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
