// One language's models, compiled to an automaton. A state is a dotted path, such as `express.Router.get`;
// an import gives a state, and members, calls and callback parameters lead to others.
import { EMPTY } from '../ir/compact.ts';
import type { AccessSpec } from './access-schema.ts';
import type { EffectSpec, Model, SettingSpec, TypeSpec } from './schema.ts';

/** The type whose members apply, by name alone, to a value of any type. */
const ANY_TYPE = 'any';
const ANY_NAME = '*';

export type Effect = EffectSpec & { model: Model };
export type Use = 'call' | 'read' | 'write' | 'override';
type Options = Pick<TypeSpec, 'distinct' | 'scalar' | 'data' | 'transparent' | 'source' | 'answers'>;

const splitNames = (names: string): string[] => names.split(',').map((name) => name.trim());

export class State {
  readonly path: string;
  readonly children = new Map<string, State>();
  /** Members whose name has a `*` in it, such as `findBy*`. */
  readonly globs: [RegExp, State][] = [];
  readonly supertypes: State[] = [];
  readonly effects: Record<Use, Effect[]> = { call: [], read: [], write: [], override: [] };
  /** Kept apart from the effects, so that adding a check changes nothing that flows. */
  readonly checks: Record<Use, Effect[]> = { call: [], read: [], write: [], override: [] };
  readonly options: Options = {};
  /** Has an entry of its own under `types`. */
  isType = false;
  // Worked out on first use, which comes after all models are added.
  private ancestors: State[] | undefined;
  private inherited: Options | undefined;
  private checksOfCall: Effect[] | undefined;
  private calls: Effect[] | undefined;
  private members: Record<Use, Map<string, State | null>> | undefined;

  constructor(path: string) {
    this.path = path;
  }

  /** This state and then its supertypes, nearest first. */
  get lineage(): State[] {
    if (!this.ancestors) {
      const found = new Set<State>([this]);
      for (const state of found) for (const supertype of state.supertypes) found.add(supertype);
      this.ancestors = [...found];
    }
    return this.ancestors;
  }

  option<Name extends keyof Options>(name: Name): Options[Name] {
    this.inherited ??= Object.assign({}, ...this.lineage.map(({ options }) => options).reverse()) as Options;
    return this.inherited[name];
  }

  /** The nearest member of this name that says something of this use; else any of that name; else `*`. */
  member(name: string, use: Use): State | undefined {
    this.members ??= { call: new Map(), read: new Map(), write: new Map(), override: new Map() };
    let found = this.members[use].get(name);
    if (found === undefined) {
      found = this.findMember(name, use) ?? null;
      this.members[use].set(name, found);
    }
    return found ?? undefined;
  }

  private findMember(name: string, use: Use): State | undefined {
    let named: State | undefined;
    let wildcard: State | undefined;
    for (const { children, globs } of this.lineage) {
      const child = children.get(name) ?? globs.find(([pattern]) => pattern.test(name))?.[1];
      if (child?.effects[use].length) return child;
      named ??= child;
      if (children.get(ANY_NAME)?.effects[use].length) wildcard ??= children.get(ANY_NAME);
    }
    return named?.checks[use].length ? (wildcard ?? named) : (named ?? wildcard);
  }

  add(use: Use, effects: Effect[]): void {
    for (const effect of effects) (effect.check && use !== 'override' ? this.checks : this.effects)[use].push(effect);
  }

  get callChecks(): Effect[] {
    this.checksOfCall ??= this.lineage.flatMap(({ checks }) => checks.call);
    return this.checksOfCall;
  }

  get callEffects(): Effect[] {
    this.calls ??= this.lineage.find(({ effects }) => effects.call.length > 0)?.effects.call ?? this.effects.call;
    return this.calls;
  }
}

export interface Convention {
  files: RegExp;
  package: string | undefined;
  exports: Map<string, Effect[]>;
}

export class Library {
  readonly access: AccessSpec[] = [];
  readonly conventions: Convention[] = [];
  readonly signatures: Model['signatures'] = [];
  readonly inputParameters: Model['parameters'] = [];
  private readonly generated: [RegExp, string][] = [];
  private readonly found = new Map<string, State | null>();
  readonly settings = new Map<string, (SettingSpec & { model: Model })[]>();
  /** The names of the members that have a check. */
  readonly checkedNames = new Set<string>();
  /** And of those that are a sink. */
  readonly sinkNames = new Set<string>();
  private readonly root = new State('');
  readonly any: State = this.define(ANY_TYPE);

  constructor(models: Model[]) {
    for (const model of models) this.add(model);
  }

  /** For use once all models are added. */
  find(path: string): State | undefined {
    const known = this.found.get(path);
    if (known !== undefined) return known ?? undefined;
    let state: State | undefined = this.root;
    for (const name of path.split('.')) state = state?.children.get(name);
    this.found.set(path, state ?? null);
    return state;
  }

  /** The library that the generated code at this import stands for. */
  generatedAs(specifier: string): string | undefined {
    return this.generated.find(([pattern]) => pattern.test(specifier))?.[1];
  }

  /** The types of what a property gives. */
  typesRead({ effects }: State): readonly State[] {
    return effects.read.length === 0
      ? EMPTY
      : effects.read.flatMap(({ returns }) => (returns && this.find(returns)) || []);
  }

  private define(path: string, from = this.root): State {
    let state = from;
    for (const name of from === this.root ? path.split('.') : [path]) {
      const child = state.children.get(name) ?? new State(state.path ? `${state.path}.${name}` : name);
      if (!state.children.has(name) && /^(\w+\*|\*\w+)\w*$/.test(name))
        state.globs.push([new RegExp(`^${name.replace('*', '.*')}$`), child]);
      state.children.set(name, child);
      state = child;
    }
    return state;
  }

  private effectsOf(specs: EffectSpec[], model: Model): Effect[] {
    // A type that is only mentioned still gets a state, so that conditions can test for it.
    for (const { returns, elements, callbacks = [], when = [], unless = [] } of specs) {
      const tested = [...when, ...unless].flatMap(({ type = [], annotated = [] }) => [...type, ...annotated]);
      for (const name of [returns, elements, ...tested, ...callbacks.flatMap((spec) => [...spec.params, spec.this])]) {
        if (name && name !== 'this' && name !== '_') this.define(name);
      }
    }
    return specs.map((spec) => ({ ...spec, model }));
  }

  private add(model: Model): void {
    for (const [pattern, name] of Object.entries(model.generated)) this.generated.push([new RegExp(pattern), name]);
    if (model.access) this.access.push(model.access);
    this.signatures.push(...model.signatures);
    this.inputParameters.push(...model.parameters);
    for (const setting of model.settings) {
      for (const name of setting.names)
        this.settings.set(name, [...(this.settings.get(name) ?? []), { ...setting, model }]);
    }
    for (const [names, spec] of Object.entries(model.types)) {
      const { extends: supertypes = [], call = [], methods, properties, setters, overrides, ...options } = spec;
      const sections = { call: methods, read: properties, write: setters, override: overrides };
      for (const state of splitNames(names).map((name) => this.define(name))) {
        state.isType = true;
        Object.assign(state.options, options);
        state.supertypes.push(...supertypes.map((name) => this.define(name)));
        state.add('call', this.effectsOf(call, model));
        for (const [use, section] of Object.entries(sections)) {
          for (const [members, specs] of Object.entries(section ?? {})) {
            const effects = this.effectsOf(specs, model);
            for (const name of splitNames(members)) {
              this.define(name, state).add(use as Use, effects);
              if (effects.some(({ check }) => check)) this.checkedNames.add(name);
              if (effects.some(({ sink }) => sink)) this.sinkNames.add(name);
            }
          }
        }
      }
    }
    for (const { files, package: reader, exports } of model.conventions) {
      const entries = Object.entries(exports).flatMap(([names, specs]) =>
        splitNames(names).map((name) => [name, this.effectsOf(specs, model)] as const),
      );
      this.conventions.push({ files: new RegExp(files), package: reader, exports: new Map(entries) });
    }
  }
}
