// Decides a model's `when` and `unless` at a call, from what resolution knows of its arguments.
import { HOLE, isPattern } from '../ir/fold.ts';
import { NONE, Op } from '../ir/instructions.ts';
import type { Effect, State } from '../models/library.ts';
import type { Place } from '../models/place.ts';
import type { Condition } from '../models/schema.ts';
import { type Constants, isNamed, type Known } from './constants.ts';
import { accompanies } from './control-flow.ts';
import type { CallSite, Fn, Identity, Node } from './entities.ts';
import { append, type Hierarchy } from './hierarchy.ts';
import type { Places } from './places.ts';
import type { Program } from './program.ts';

const patterns = new Map<string, RegExp>();

/** A model's pattern, which ignores case. */
export function modelPattern(source: string): RegExp {
  const pattern = patterns.get(source) ?? new RegExp(source, 'i');
  patterns.set(source, pattern);
  return pattern;
}

const spelling = (known: Known): string =>
  isNamed(known) ? known.named : isPattern(known) ? known.pattern : String(known);

const usesVersion = ({ language, file }: Fn, wanted: NonNullable<Condition['uses']>): boolean =>
  (language.linker.majorVersion?.(file, wanted.package) ?? 0) >= wanted.from;

export class Conditions {
  private readonly program: Program;
  private readonly hierarchy: Hierarchy;
  private readonly places: Places;
  private readonly constants: Constants;
  /** On an object that is told apart from others of its type; else on the function that set the mark. */
  private readonly marks = new Map<Identity, { name: string; site: CallSite }[]>();
  private readonly markNames = new Set<string>();

  constructor(program: Program, hierarchy: Hierarchy, places: Places, constants: Constants) {
    this.program = program;
    this.hierarchy = hierarchy;
    this.places = places;
    this.constants = constants;
  }

  allow(site: CallSite, { when, unless }: Pick<Effect, 'when' | 'unless'>): boolean {
    if (when?.some((condition) => !this.holds(site, condition))) return false;
    return !unless?.some((condition) => this.holds(site, condition));
  }

  mark(site: CallSite, name: string): void {
    this.markNames.add(name);
    const made = this.program.madeBy(site);
    const own = made.length > 0 ? made : this.distinctAt(site.receiver);
    const described = site.kind === 'annotation' ? site.target?.of : undefined;
    for (const holder of own.length > 0 ? own : [described ?? site.fn]) append(this.marks, holder, { name, site });
  }

  private distinctAt(node: Node): Identity[] {
    return this.program.graph.at(node).filter((identity) => identity.kind === 'library' && identity.site);
  }

  private isMarked(site: CallSite, place: Place, name: string): boolean {
    const holders = new Set<Identity>(this.places.identities(site, place));
    for (const holder of holders) {
      const origin = holder.kind === 'library' ? holder.site : undefined;
      if (!origin) continue;
      for (const node of [origin.receiver, ...origin.args.map((argument) => argument.node)]) {
        for (const maker of this.distinctAt(node)) holders.add(maker);
      }
    }
    for (let fn: Fn | undefined = site.fn; fn; fn = fn.parent) holders.add(fn).add(fn.owner ?? fn);
    const marks = [...holders].flatMap((holder) => this.marks.get(holder) ?? []);
    const { body, base } = site.fn;
    return marks.some(
      (mark) =>
        mark.name === name &&
        (mark.site.fn !== site.fn ||
          site.target ||
          mark.site.target ||
          accompanies(body, mark.site.node - base, site.node - base)),
    );
  }

  /** The library types that an identity has. */
  typesOf(identity: Identity): State[] {
    if (identity.kind === 'library') return identity.state.lineage;
    const cls = identity.kind === 'instance' ? identity.of : identity.kind === 'class' ? identity : undefined;
    return cls ? this.hierarchy.libraryBases(cls).flatMap(({ state }) => state.lineage) : [];
  }

  /** A method of a class that is only there to be extended runs as a member of its subclasses. */
  private annotationsAround({ annotations, owner, body }: Fn): CallSite[] {
    const isInherited = owner && !body.info.abstract && (owner.info.abstract || owner.info.kind === 'interface');
    const classes = isInherited ? [owner, ...this.hierarchy.subclasses(owner)] : owner ? [owner] : [];
    return [...annotations, ...classes.flatMap((cls) => cls.annotations)];
  }

  private isInput(node: Node): boolean {
    if (node === NONE) return false;
    const { body, base, sites } = this.program.functionOf(node);
    const value = node - base;
    const isSource = ({ source }: Effect): boolean => source?.kind === 'remote';
    if (sites.get(value)?.states.some(({ effects }) => [...effects.read, ...effects.call].some(isSource))) return true;
    return [Op.Load, Op.Typed].includes(body.op(value)) && this.isInput(base + body.a(value));
  }

  private holdsOwnObject(site: CallSite, at: Place): boolean {
    const { of, parameter } = site.target ?? {};
    const declared = of?.kind === 'function' && parameter !== undefined ? of.parameters[parameter] : undefined;
    const held = declared === undefined ? this.places.identities(site, at) : this.program.graph.at(declared);
    return held.some((one) => one.kind === 'instance' && one.of.info.kind === 'class');
  }

  private holds(site: CallSite, condition: Condition): boolean {
    const { at, is, matches, below, constant, type, annotated, marked } = condition;
    if (condition.arguments && !condition.arguments.includes(site.args.length)) return false;
    if (condition.anywhere && !this.markNames.has(condition.anywhere)) return false;
    if (condition.uses && !usesVersion(site.fn, condition.uses)) return false;
    if (!at) return true;
    if (condition.input) return this.places.values(site, at).some((node) => this.isInput(node));
    if (condition.ofClass) return this.holdsOwnObject(site, at);
    if (marked) return this.isMarked(site, at, marked);
    if (type || annotated) {
      const states = this.places.identities(site, at).flatMap((identity) => {
        if (type) return this.typesOf(identity);
        const own = identity.kind === 'function' ? this.annotationsAround(identity) : [];
        const all = identity.kind === 'class' ? identity.annotations : own;
        return all.flatMap((annotation) => annotation.states.flatMap((state) => state.lineage));
      });
      return states.some(({ path }) => (type ?? annotated)?.includes(path));
    }
    if (!is && !matches && below === undefined && !constant) {
      return this.places.values(site, at).some((node) => node !== NONE);
    }
    const knowns = this.constants.itemsAt(site, at);
    if (constant && (knowns.length === 0 || knowns.some((known) => spelling(known).includes(HOLE)))) return false;
    return knowns.some(
      (known) =>
        (!is || is.includes(isNamed(known) || isPattern(known) ? spelling(known) : known)) &&
        (!matches || modelPattern(matches).test(spelling(known))) &&
        (below === undefined || (typeof known === 'number' && known < below)),
    );
  }
}
