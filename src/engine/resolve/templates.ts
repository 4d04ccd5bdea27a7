// Joins each call that renders a template to that template's function, once values are resolved.
import type { FileIR } from '../ir/file.ts';
import { RUNTIME } from '../ir/templates.ts';
import { isSuperseded } from './closure-copies.ts';
import type { CallSite, Fn } from './entities.ts';
import { append } from './hierarchy.ts';
import { linkMappers, type Mapper } from './mappers.ts';
import type { Resolution } from './resolution.ts';
import { TemplateIndex } from './template-index.ts';

/** A model leaves this mark where an app turns its engine's escaping off. */
const NO_ESCAPING = 'no_autoescape';
const ESCAPED_OUTPUT = new RegExp(`^${RUNTIME}\\.(script_|attribute_|link_)?output$`);

export interface Templates {
  index: TemplateIndex;
  mappers: ReadonlyMap<CallSite, Mapper>;
  /** For each function, the sites whose template is rendered when it returns. */
  onReturn: ReadonlyMap<Fn, CallSite[]>;
}

const linked = new WeakMap<Resolution, Templates>();

export const templatesOf = (resolution: Resolution): Templates | undefined => linked.get(resolution);

const renderOf = ({ effects }: CallSite) => effects.find(({ render }) => render)?.render;

/** Grows the set along the edges. */
function spread(found: Set<FileIR>, edges: Map<FileIR, FileIR[]>): Set<FileIR> {
  for (const file of found) for (const next of edges.get(file) ?? []) found.add(next);
  return found;
}

/** Lets templates call the functions that the app registers for them. */
function linkHelpers({ program, places, members }: Resolution, inTemplates: CallSite[]): void {
  const helpers = new Map<string, Fn[]>();
  for (const site of program.modelled.filter(({ effects }) => effects.some((effect) => effect.helpers))) {
    for (const table of site.effects.flatMap((effect) =>
      effect.helpers ? places.identities(site, effect.helpers) : [],
    )) {
      for (const { key: name, node } of members.slotsIn(table)) {
        for (const fn of program.graph.at(node))
          if (fn.kind === 'function') append(helpers, `${RUNTIME}.filters.${name}`, fn);
      }
    }
  }
  for (const site of helpers.size > 0 ? inTemplates : []) {
    const { body, base } = site.fn;
    const targets = site.kind === 'call' && site.name === '' && helpers.get(body.text(body.a(site.node - base)));
    if (targets) Object.assign(site, { targets, dispatch: 'exact', effects: [] });
  }
}

function turnOffEscaping({ program }: Resolution, rendering: CallSite[], inTemplates: CallSite[]): void {
  const marked = program.modelled.filter(({ effects }) => effects.some(({ marks }) => marks === NO_ESCAPING));
  const languages = new Set(marked.map(({ fn }) => fn.language));
  const [files, includes] = [new Set<FileIR>(), new Map<FileIR, FileIR[]>()];
  for (const site of rendering) {
    const isOwn = renderOf(site)?.escapes === false;
    for (const { file } of site.renders ?? []) {
      if (site.fn.file.isTemplate) append(includes, site.fn.file, file);
      else if (isOwn || languages.has(site.fn.language)) files.add(file);
    }
    // The call's own sink stands in for a template that is not found.
    if (isOwn && site.renders?.length)
      site.effects = site.effects.map((effect) => (effect.render ? { ...effect, sink: undefined } : effect));
  }
  spread(files, includes);
  for (const site of inTemplates) {
    if (!files.has(site.fn.file) || !site.states.some(({ path }) => ESCAPED_OUTPUT.test(path))) continue;
    site.states = [site.fn.language.library.find(`${RUNTIME}.raw_output`) ?? []].flat();
    site.effects = site.states.flatMap(({ callEffects }) => callEffects);
  }
}

/** Most templates escape all that they print, and the solver need not enter them. */
function dropHarmless(rendering: CallSite[], inTemplates: CallSite[]): void {
  const includers = new Map<FileIR, FileIR[]>();
  for (const { fn, renders = [] } of rendering) for (const { file } of renders) append(includers, file, fn.file);
  const acting = inTemplates.filter(
    ({ effects, targets }) => targets.length > 0 || effects.some(({ sink, writes }) => sink || writes),
  );
  const live = spread(new Set(acting.map(({ fn }) => fn.file)), includers);
  for (const site of rendering) site.renders = site.renders?.filter(({ file }) => live.has(file));
}

function namesAt({ constants, members }: Resolution, site: CallSite): string[] {
  const { template = [], templateField } = renderOf(site) ?? {};
  const owner = site.target?.of.kind === 'function' ? site.target.of.owner : undefined;
  const [field] =
    owner && templateField ? members.slotsOf(owner, templateField).filter(({ stores }) => stores.length > 0) : [];
  const names = field ? field.stores.flatMap((node) => constants.of(node)) : constants.itemsAt(site, template);
  return names.filter((name) => typeof name === 'string');
}

export function linkTemplates(resolution: Resolution): void {
  const { program } = resolution;
  const index = new TemplateIndex(program);
  const onReturn = new Map<Fn, CallSite[]>();
  const inTemplates = program.sites.filter(({ fn }) => fn.file.isTemplate);
  const rendering = inTemplates.length > 0 ? program.modelled.filter(renderOf) : [];
  for (const site of rendering) {
    const names = namesAt(resolution, site);
    site.renders = [...new Set(names.flatMap((name) => index.find(name, site.fn.file.path)))];
    if (site.target?.of.kind === 'function') append(onReturn, site.target.of, site);
    else if (renderOf(site)?.onReturn) append(onReturn, site.fn, site);
  }
  if (inTemplates.length > 0) {
    linkHelpers(resolution, inTemplates);
    turnOffEscaping(resolution, rendering, inTemplates);
    dropHarmless(rendering, inTemplates);
  }
  const mappers = linkMappers(resolution, index);
  if (mappers.size > 0)
    program.modelled = program.sites.filter(({ effects, fn }) => effects.length > 0 && !isSuperseded(fn));
  linked.set(resolution, { index, onReturn, mappers });
}
