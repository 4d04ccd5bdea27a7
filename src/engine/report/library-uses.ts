// Where shipped code imports or calls the watched modules, and which routes' input reaches those calls.
import { Body } from '../ir/body.ts';
import type { Span } from '../ir/file.ts';
import { NONE, Op } from '../ir/instructions.ts';
import type { LinkTarget } from '../ir/linking.ts';
import type { CallSite, Fn } from '../resolve/entities.ts';
import { append } from '../resolve/hierarchy.ts';
import type { Resolution } from '../resolve/resolution.ts';
import { isTestCode } from '../resolve/test-paths.ts';
import type { Route } from '../routes/route.ts';
import { type Flow, solveWatched } from '../taint/solve.ts';
import { draftOf } from './flow-findings.ts';
import { anyLibraryPathOf } from './library-paths.ts';
import type { FlowStep, LibraryUse } from './result.ts';
import type { SourceText } from './source-text.ts';
import { enclosingNames, lastNameOf, type Watched } from './watched.ts';

/** One use stands for the like ones of its folder. */
const placeOf = ({ file: { path } }: Fn): string => path.slice(0, path.lastIndexOf('/') + 1);
const libraryIn = (targets: LinkTarget[]): string | undefined =>
  targets.length === 1 && targets[0]?.kind === 'library' ? targets[0].name : undefined;

/** A name that is spelt out in full needs no import, and counts as one. Without a span, it is found by its text. */
function* importsOf({ file, language: { linker } }: Fn): Generator<[name: string, span?: Span]> {
  for (const { path } of file.link.imports) yield [path];
  for (const index of file.functions.keys()) {
    const body = new Body(file, index);
    for (let value = 0; value < body.size; value++) {
      const op = body.op(value);
      const text = op === Op.Import || op === Op.Name ? body.text(value) : '';
      if (op === Op.Import && libraryIn(linker.import(file, text))) yield [text, body.span(value)];
      const name = op === Op.Name && /[.\\]/.test(text) && libraryIn(linker.name(file, text));
      if (name) yield [name, body.span(value)];
    }
  }
}

function calleeNames(resolution: Resolution, site: CallSite): string[] {
  const isCall = site.kind === 'call' || site.kind === 'construct' || site.kind === 'annotation';
  if (!isCall || (site.targets.length > 0 && site.dispatch === 'exact')) return [];
  const receivers = site.receiver === NONE ? [] : resolution.program.graph.at(site.receiver);
  const modelled = [...receivers].flatMap((one) => (one.kind === 'library' ? `${one.state.path}.${site.name}` : []));
  return [...new Set([anyLibraryPathOf(resolution, site) ?? [], modelled].flat())];
}

class Uses {
  readonly found = new Map<string, LibraryUse>();
  readonly calls = new Map<CallSite, { module: string; names: string[] }[]>();
  private readonly watched: Map<string, Watched>;
  private readonly text: SourceText;

  constructor(watched: Watched[], text: SourceText) {
    this.watched = new Map(watched.map((one) => [`${one.language} ${one.module}`, one]));
    this.text = text;
  }

  private watching({ file }: Fn, name: string): Watched[] {
    return enclosingNames(name).flatMap((module) => this.watched.get(`${file.language} ${module}`) ?? []);
  }

  private stepAt({ file: { path } }: Fn, span: Span, kind: FlowStep['kind'], message: string): FlowStep {
    const region = this.text.region(path, span);
    return { ...region, kind, message, code: this.text.line(path, region.line) };
  }

  add(
    fn: Fn,
    use: Pick<LibraryUse, 'module' | 'kind' | 'names'>,
    how: () => Pick<LibraryUse, 'steps' | 'routes'>,
  ): void {
    const key = JSON.stringify([placeOf(fn), use]);
    if (!this.found.has(key)) this.found.set(key, { language: fn.file.language, ...use, ...how() });
  }

  addImport(fn: Fn, name: string, span: Span | undefined): void {
    const spanOfName = (): Span => {
      const source = this.text.slice(fn.file.path, fn.body.info);
      const quoted = ['"', "'"].map((quote) => source.indexOf(quote + name + quote) + 1).find(Boolean);
      const start = fn.body.info.start + (quoted ?? Math.max(0, source.indexOf(name)));
      return { start, end: start + name.length };
    };
    for (const { module } of this.watching(fn, name)) {
      this.add(fn, { module, kind: 'imported', names: [name] }, () => ({
        steps: [this.stepAt(fn, span ?? spanOfName(), 'step', `Imports \`${name}\``)],
        routes: [],
      }));
    }
  }

  addCall(site: CallSite, all: string[]): void {
    const byModule = new Map<string, string[]>();
    for (const name of all) {
      for (const { module, calls } of this.watching(site.fn, name))
        if (calls === 'all' || calls.includes(lastNameOf(name))) append(byModule, module, name);
    }
    for (const [module, names] of byModule) {
      append(this.calls, site, { module, names });
      this.add(site.fn, { module, kind: 'called', names }, () => ({
        steps: [this.stepAt(site.fn, site.span, 'call', `Calls \`${names[0]}\``)],
        routes: [],
      }));
    }
  }
}

export function libraryUses(
  resolution: Resolution,
  routes: Route[],
  watched: Watched[],
  text: SourceText,
): LibraryUse[] {
  const uses = new Uses(watched, text);
  const isShipped = (fn: Fn): boolean => !isTestCode(fn);
  const { modules, functions } = resolution.program;
  for (const module of [...modules.values()].filter(isShipped))
    for (const [name, span] of importsOf(module)) uses.addImport(module, name, span);
  if (uses.found.size === 0) return [];
  for (const fn of functions.filter(isShipped))
    for (const site of fn.sites.values()) uses.addCall(site, calleeNames(resolution, site));

  const flows = new Map<CallSite, Flow[]>();
  const served = routes.filter(({ isTestOnly }) => !isTestOnly);
  for (const flow of solveWatched(resolution, served, new Set(uses.calls.keys())))
    append(flows, flow.sink.site as CallSite, flow);
  for (const [site, reaching] of flows) {
    for (const call of uses.calls.get(site) ?? []) {
      uses.add(site.fn, { ...call, kind: 'input' }, () => {
        const { flow, routes: ways } = draftOf(resolution, reaching, text);
        const last: FlowStep = { ...(flow.at(-1) as FlowStep), kind: 'call', message: `Reaches \`${call.names[0]}\`` };
        return { steps: [...flow.slice(0, -1), last], routes: ways };
      });
    }
  }
  return [...uses.found.values()];
}
