// Value resolution: one flow-insensitive pass that finds which functions, classes and library objects each value may
// be, and so what each call runs. It propagates identities only; taint comes later.
import { Budget } from '../ir/budget.ts';
import { EMPTY, plus, withEntry } from '../ir/compact.ts';
import type { FileIR } from '../ir/file.ts';
import { NONE, Op, Row, Shape } from '../ir/instructions.ts';
import type { Effect, State } from '../models/library.ts';
import { Activations } from './activations.ts';
import { borrowAnnotations } from './borrowed-annotations.ts';
import { Calls } from './calls.ts';
import { isSuperseded } from './closure-copies.ts';
import { Conditions } from './conditions.ts';
import { Constants, textOf } from './constants.ts';
import { Constraints } from './constraints.ts';
import { ANY_KEY, type CallSite, ELEMENT, type Fn, type Identity, type LanguageContext } from './entities.ts';
import { Hierarchy } from './hierarchy.ts';
import { effectsOf, LibraryCalls } from './library-calls.ts';
import { comesFromLibrary } from './library-values.ts';
import { Members } from './members.ts';
import { narrowOverloads } from './overloads.ts';
import { markInputParameters, typeBySignature } from './parameter-names.ts';
import { Places } from './places.ts';
import { PlainData } from './plain-data.ts';
import { Program } from './program.ts';
import { watchPublished } from './published.ts';
import type { Resolution } from './resolution.ts';
import { TypeFilter } from './type-filter.ts';
import { dropJumbles, reportUnknown } from './unknown.ts';
import { exportsOf, wrappedIn } from './wrapped-exports.ts';

/** Nothing is known of it, or it may be something of which nothing is. */
const isUntyped = (identities: readonly Identity[]): boolean =>
  identities.length === 0 || identities.some(({ kind }) => kind === 'unknown');

const hasComputedName = ({ kind, name, receiver, targets, states }: CallSite): boolean =>
  kind === 'call' && name === '' && receiver !== NONE && targets.length === 0 && states.length === 0;

class Resolver implements Resolution {
  readonly program: Program;
  readonly hierarchy: Hierarchy;
  readonly members: Members;
  readonly places: Places;
  readonly constants: Constants;
  readonly conditions: Conditions;
  private readonly activations: Activations;
  private readonly plainData: PlainData;
  private readonly library: LibraryCalls;
  private readonly calls: Calls;
  private readonly constraints: Constraints;
  /** Effects that come from a file convention, and so from no state. */
  private readonly conventional = new Map<CallSite, Effect[]>();
  private constrained = 0;
  private open: CallSite[] = [];
  private sitesSeen = 0;
  private readonly unwrappers: (() => void)[] = [];

  constructor(program: Program) {
    this.program = program;
    this.hierarchy = new Hierarchy(program);
    this.members = new Members(program, this.hierarchy);
    this.places = new Places(program, this.members, this.hierarchy);
    this.constants = new Constants(program, this.members, this.places);
    this.conditions = new Conditions(program, this.hierarchy, this.places, this.constants);
    this.plainData = new PlainData(program);
    const filter = new TypeFilter(program, this.hierarchy);
    this.activations = new Activations(program, this.members, filter);
    this.library = new LibraryCalls(program, this.hierarchy, this.members, this.activations);
    this.calls = new Calls(program, this.hierarchy, this.members, this.library, filter, this.activations);
    this.constraints = new Constraints(program, this.members, this.calls);
  }

  run(): void {
    for (const module of this.program.modules.values()) this.addConventions(module);
    const markPublished = watchPublished(this.program, this.members);
    this.settle();
    for (const unwrap of this.unwrappers) unwrap();
    this.hierarchy.settle();
    this.addOverrides();
    // Each weaker means is tried only on what the surer ones leave unexplained.
    while (!this.program.budget.exhausted('resolve')) {
      this.settle();
      const conditional = this.applyConditional();
      if (!this.applyByName() && !conditional) break;
    }
    for (const fn of this.program.functions)
      if (fn.parameters.length > 0 && fn.copies.length === 0) typeBySignature(this.program, fn);
    this.settle();
    const { sites, graph } = this.program;
    const isBare = (site: CallSite): boolean =>
      site.kind === 'call' && isUntyped(graph.at(site.receiver)) && !comesFromLibrary(this.program, site);
    for (const site of sites.filter((one) => this.isUnexplained(one))) if (isBare(site)) this.calls.guess(site);
    for (const site of sites.filter(hasComputedName)) this.calls.guessComputed(site);
    this.settle();
    this.applyByName();
    this.settle();
    this.plainData.finish();
    dropJumbles(this);
    this.finish();
    markPublished();
    reportUnknown(this);
  }

  private settle(): void {
    const { functions, graph, budget } = this.program;
    do {
      while (this.constrained < functions.length) this.constraints.add(functions[this.constrained++] as Fn);
    } while (
      !budget.exhausted('resolve') &&
      (graph.step() || this.activations.update() || this.plainData.update() || this.plainData.review())
    );
  }

  private entrySite(fn: Fn, name: string): CallSite {
    const site = this.program.addSite('entry', fn.parent ?? fn, this.program.graph.nodes(), fn.body.info);
    site.name = name;
    site.target = { of: fn };
    return site;
  }

  private addOverrides(): void {
    for (const cls of this.program.classes) {
      const bases = this.hierarchy.libraryBases(cls);
      for (const [name, methods] of bases.length > 0 ? cls.methods : []) {
        const states = bases.flatMap(({ state }) => state.member(name, 'override') ?? []);
        const described = states.filter(({ effects }) => effects.override.length > 0);
        for (const fn of described.length > 0 ? methods : []) {
          const site = this.entrySite(fn, name);
          for (const state of described) this.library.use(site, state);
        }
      }
    }
  }

  private addConventions(module: Fn): void {
    const { graph } = this.program;
    for (const { files, exports } of module.language.library.conventions) {
      if (!files.test(module.file.path)) continue;
      for (const [spelled, effects] of exports) {
        const name = spelled.replace(/\.\*$/, '');
        const whole = graph.nodes();
        this.members.loadFrom(module.frame, name, whole, module);
        this.members.load(exportsOf(this.program, module), name, whole, module);
        const exported = name === spelled ? whole : graph.nodes();
        if (name !== spelled) this.members.load(whole, ELEMENT, exported, module);
        this.unwrappers.push(() => {
          const holdsNoFunction = graph.at(exported).every(({ kind }) => kind !== 'function');
          if (!holdsNoFunction || !effects.some(({ route }) => route)) return;
          for (const node of wrappedIn(module, name)) graph.watch(node, (given) => graph.add(exported, given));
        });
        graph.watch(exported, (fn) => {
          if (fn.kind !== 'function') return;
          const site = this.entrySite(fn, name);
          site.fn = module;
          this.conventional.set(site, effects);
          for (const effect of effects) this.library.offer(site, effect);
        });
      }
    }
  }

  private applyConditional(): boolean {
    const waiting = this.library.conditional;
    this.constants.forget();
    const allowed = new Set(waiting.filter(({ site, effect }) => this.conditions.allow(site, effect)));
    this.library.conditional = waiting.filter((entry) => !allowed.has(entry));
    for (const { site, effect } of allowed) this.library.apply(site, effect);
    return allowed.size > 0;
  }

  private isUnexplained(site: CallSite): boolean {
    return site.states.length === 0 && site.name !== '' && site.kind !== 'entry' && !this.isExplainedByRepo(site);
  }

  private isExplainedByRepo(site: CallSite): boolean {
    if (site.targets.length === 0) return site.constructs !== undefined;
    const isList = this.program.graph
      .at(site.receiver)
      .some((one) => one.kind === 'object' && one.shape === Shape.List);
    return (
      site.constructs !== undefined || (site.targets.length > 0 && (!isList || site.fn.language.traits.typesAreChecked))
    );
  }

  /** Gives unexplained members the meaning that their name has on any value. */
  private applyByName(): boolean {
    const { sites } = this.program;
    const stateOf = (site: CallSite): State | undefined => site.fn.language.library.any.children.get(site.name);
    for (; this.sitesSeen < sites.length; this.sitesSeen++) {
      const site = sites[this.sitesSeen] as CallSite;
      const state = site.states.length === 0 && stateOf(site);
      if (state && effectsOf(site, state).length > 0) this.open.push(site);
    }
    // A site never loses its explanation, so each is looked at only until it has one.
    this.open = this.open.filter((site) => this.isUnexplained(site));
    let applied = false;
    for (const site of this.open) {
      // A class's static helper shares only its name with a string's or a list's method.
      const isStatic = site.receiver !== NONE && site.fn.body.op(site.receiver - site.fn.base) === Op.Name;
      if (isStatic && site.fn.language.traits.overloading && this.members.slotsLinkedTo(site.receiver).length === 0)
        continue;
      this.library.use(site, stateOf(site) as State);
      applied = true;
    }
    return applied;
  }

  /** Keeps the most specific meanings of a site. */
  private finalStates(site: CallSite): readonly State[] {
    if (site.states.length === 1 && site.targets.length === 0 && !site.constructs) return site.states;
    const byName = site.fn.language.library.any.children.get(site.name);
    const modelled = site.states.filter((state) => state !== byName && effectsOf(site, state).length > 0);
    if (modelled.length === 0) return this.isExplainedByRepo(site) ? EMPTY : site.states;
    if (modelled.length === 1) return modelled;
    const types = this.program.graph.at(site.receiver).flatMap((one) => (one.kind === 'library' ? [one.state] : []));
    const use = site.kind === 'read' || site.kind === 'write' ? site.kind : 'call';
    const specific = types.filter((type) => !types.some((other) => other !== type && other.lineage.includes(type)));
    const kept = modelled.filter((state) => specific.some((type) => type.member(site.name, use) === state));
    return kept.length > 0 ? kept : modelled;
  }

  private finish(): void {
    const { program, conditions } = this;
    for (const site of program.sites) {
      if (site.targets.length > 1) site.targets = narrowOverloads(this, site);
      if (site.targets.length > 0 && !isSuperseded(site.fn))
        for (const target of site.targets) target.callers = plus(target.callers, site);
      if (site.states.length > 0) site.states = this.finalStates(site);
    }
    borrowAnnotations(this);
    for (const fn of program.functions) markInputParameters(fn);
    this.constants.forget();
    const described = program.sites.filter(
      (site) => site.states.length > 0 || (site.kind === 'entry' && this.conventional.has(site)),
    );
    const offered = described.map(
      (site) => (site.kind === 'entry' && this.conventional.get(site)) || this.offeredAt(site),
    );
    described.forEach((site, index) => {
      for (const effect of offered[index] as Effect[])
        if (effect.marks && conditions.allow(site, effect)) conditions.mark(site, effect.marks);
    });
    described.forEach((site, index) => {
      const effects = offered[index] as Effect[];
      const allowed = effects.filter((effect) => conditions.allow(site, effect));
      site.effects = allowed.length === effects.length ? effects : allowed;
      for (const effect of site.effects) this.describeFunctions(site, effect);
    });
    for (const fn of program.functions) {
      for (const [index, source] of fn.copy?.of.parameterSources ?? EMPTY)
        if (!fn.parameterSources.has(index)) fn.parameterSources = withEntry(fn.parameterSources, index, source);
    }
    program.modelled = described.filter(({ effects, fn }) => effects.length > 0 && !isSuperseded(fn));
  }

  private offeredAt(site: CallSite): Effect[] {
    const [only, second] = site.states;
    const effects =
      only && !second ? effectsOf(site, only) : [...new Set(site.states.flatMap((state) => effectsOf(site, state)))];
    if (site.states[0] !== site.fn.language.library.any.children.get(site.name)) return effects;
    // A name suggests a sink only on a value that belongs to nothing we know.
    const isKnown = site.onLibrary || this.program.graph.at(site.receiver).some(({ kind }) => kind === 'library');
    return isKnown
      ? effects.map((effect) => (effect.sink ? { ...effect, sink: undefined, flows: effect.flows ?? [] } : effect))
      : effects;
  }

  /** Records what a framework passes to the repo's functions, and what it does with their results. */
  private describeFunctions(site: CallSite, effect: Effect): void {
    const { of: target, parameter = NONE } = site.target ?? {};
    if (effect.source && target?.kind === 'function' && parameter !== NONE) {
      const place = effect.source.name;
      const [given] = place ? this.constants.at(site, place) : [];
      const name = given === undefined ? place && target.body.info.parameters[parameter]?.name : textOf(given);
      target.parameterSources = withEntry(target.parameterSources, parameter, { spec: effect.source, name });
    }
    for (const spec of effect.sink ?? EMPTY) {
      for (const { root, steps } of spec.at) {
        const at = steps.findIndex(({ kind }) => kind === 'result');
        const owners = at === -1 ? [] : this.places.identities(site, [{ root, steps: steps.slice(0, at) }]);
        const keys = steps.slice(at + 1).map((step) => (step.kind === 'field' ? step.name : ANY_KEY));
        for (const fn of owners)
          if (fn.kind === 'function') fn.returnSinks = plus(fn.returnSinks, { spec, effect, keys });
      }
    }
  }
}

export function resolve(files: FileIR[], languages: ReadonlyMap<string, LanguageContext>): Resolution {
  const instructions = files.reduce((sum, { code }) => sum + code.length / Row.size, 0);
  const resolver = new Resolver(new Program(new Budget(instructions)));
  for (const file of files) resolver.program.addFile(file, languages.get(file.language) as LanguageContext);
  resolver.run();
  return resolver;
}
