// Classes and their supertypes. Supertypes are values, so the hierarchy is read off the graph once imports have
// settled, and work that needs it waits until then.
import { EMPTY } from '../ir/compact.ts';
import type { MethodInfo } from '../ir/file.ts';
import { CALL_OPERATOR, CONSTRUCTOR, NONE } from '../ir/instructions.ts';
import { limits } from '../ir/limits.ts';
import type { Cls, Fn, Identity, LibraryIdentity } from './entities.ts';
import { nodeOf, type Program } from './program.ts';

type Task = (a: unknown, b: unknown, c: unknown) => void;

const INITIALISER = '<initialiser>';
const getterName = (name: string): string => `<get>${name}`;
const setterName = (name: string): string => `<set>${name}`;

const keyOf: Record<MethodInfo['role'], (name: string) => string> = {
  method: (name) => name,
  constructor: () => CONSTRUCTOR,
  initialiser: () => INITIALISER,
  getter: getterName,
  setter: setterName,
};

export function addMethod(cls: Cls, fn: Fn): void {
  const { name = fn.body.info.name, role = 'method' } = fn.method ?? {};
  const key = keyOf[role](name);
  fn.owner = cls;
  const overloads = cls.methods.get(key);
  if (overloads) overloads.push(fn);
  else cls.methods.set(key, [fn]);
}

export class Hierarchy {
  private readonly program: Program;
  /** A task and its three arguments, in turn. */
  private waiting: unknown[] | undefined = [];
  private readonly lineages = new Map<Cls, Cls[]>();
  private readonly descendants = new Map<Cls, Cls[]>();
  private readonly bases = new Map<Cls, LibraryIdentity[]>();
  private readonly overridden = new Map<Cls, Map<string, Fn[]>>();
  private readonly declaring = new Map<string, Cls[]>();

  constructor(program: Program) {
    this.program = program;
  }

  whenKnown(task: () => void): void;
  whenKnown<A, B, C>(task: (a: A, b: B, c: C) => void, a: A, b: B, c: C): void;
  whenKnown(task: Task, a?: unknown, b?: unknown, c?: unknown): void {
    if (this.waiting) this.waiting.push(task, a, b, c);
    else task(a, b, c);
  }

  settle(): void {
    const { classes, functions, graph } = this.program;
    for (const fn of functions) {
      if (!fn.parent || fn.body.info.receiverType === NONE) continue;
      for (const cls of graph.at(nodeOf(fn.parent, fn.body.info.receiverType))) {
        if (cls.kind !== 'class') continue;
        addMethod(cls, fn);
        if (fn.self !== NONE) graph.add(fn.self, cls.declared);
      }
    }
    for (const cls of classes) {
      for (const name of cls.methods.keys()) append(this.declaring, name, cls);
      for (const supertype of this.lineage(cls).slice(1)) append(this.descendants, supertype, cls);
    }
    for (const cls of classes) {
      if (cls.info.kind === 'interface' && cls.scope.language.traits.structuralInterfaces) this.addImplementers(cls);
    }
    const tasks = this.waiting ?? [];
    this.waiting = undefined;
    for (let i = 0; i < tasks.length; i += 4) (tasks[i] as Task)(tasks[i + 1], tasks[i + 2], tasks[i + 3]);
  }

  private addImplementers(contract: Cls): void {
    const names = this.lineage(contract).flatMap(({ methods }) => [...methods.keys()]);
    const candidates = new Set(names.flatMap((name) => this.classesDeclaring(name)));
    for (const cls of candidates) {
      const implemented = names.every((name) => this.lineage(cls).some(({ methods }) => methods.has(name)));
      if (implemented && cls.info.kind !== 'interface') append(this.descendants, contract, cls);
    }
  }

  private supertypes(cls: Cls): Identity[] {
    return cls.info.supertypes.flatMap((value) => this.program.graph.at(nodeOf(cls.scope, value)));
  }

  /** The class and the repo's classes above it, nearest first. */
  lineage(cls: Cls): Cls[] {
    let lineage = this.lineages.get(cls);
    if (!lineage) {
      const found = new Set([cls]);
      for (const next of found) {
        if (found.size > limits.ancestorsPerClass) {
          this.program.budget.cut('ancestorsPerClass', cls.scope);
          break;
        }
        for (const above of this.supertypes(next)) if (above.kind === 'class') found.add(above);
      }
      lineage = [...found];
      this.lineages.set(cls, lineage);
    }
    return lineage;
  }

  subclasses(cls: Cls): readonly Cls[] {
    return this.descendants.get(cls) ?? EMPTY;
  }

  libraryBases(cls: Cls): LibraryIdentity[] {
    let bases = this.bases.get(cls);
    if (!bases) {
      const above = this.lineage(cls).flatMap((next) => this.supertypes(next));
      bases = [...new Set(above.filter((identity) => identity.kind === 'library'))];
      this.bases.set(cls, bases);
    }
    return bases;
  }

  /** The field initialisers that run on a new instance, from the top down. */
  initialisers(cls: Cls): Fn[] {
    return this.lineage(cls)
      .toReversed()
      .flatMap(({ methods }) => methods.get(INITIALISER) ?? []);
  }

  /** What runs when a value is called: itself, or its class's call operator. */
  functionsOf(identity: Identity): readonly Fn[] {
    if (identity.kind === 'function') return [identity];
    if (identity.kind !== 'instance' || (identity.declared && identity.of.info.kind === 'interface')) return EMPTY;
    return this.methods(identity.of, CALL_OPERATOR);
  }

  accessors(cls: Cls, key: string, use: 'read' | 'write'): readonly Fn[] {
    return this.methods(cls, use === 'read' ? getterName(key) : setterName(key));
  }

  hasField(cls: Cls, name: string): boolean {
    return this.lineage(cls).some(({ info }) => info.fields.some((field) => field.name === name));
  }

  /** The methods that a call may run on any subclass. */
  overrides(cls: Cls, name: string, count: number | undefined): readonly Fn[] {
    const subclasses = this.subclasses(cls);
    if (subclasses.length === 0) return EMPTY;
    const known = this.overridden.get(cls) ?? new Map<string, Fn[]>();
    this.overridden.set(cls, known);
    const key = `${name} ${count}`;
    const methods = known.get(key) ?? [
      ...new Set(subclasses.flatMap((subclass) => this.methods(subclass, name, count))),
    ];
    known.set(key, methods);
    return methods;
  }

  classesDeclaring(method: string): readonly Cls[] {
    return this.declaring.get(method) ?? [];
  }

  /** The methods that a call on exactly this class runs. `count` is the number of arguments, when it is known. */
  methods(cls: Cls, name: string, count?: number, skipOwn = false): readonly Fn[] {
    let bodiless: readonly Fn[] = EMPTY;
    for (const owner of this.lineage(cls)) {
      const named = skipOwn && owner === cls ? undefined : owner.methods.get(name);
      if (!named) continue;
      const overloading = count !== undefined && owner.scope.language.traits.overloading;
      const first = named[0] as Fn;
      if (named.length === 1 && !first.body.info.abstract && (!overloading || accepts(first, count))) return named;
      const fitting = overloading ? named.filter((fn) => accepts(fn, count)) : named;
      const concrete = fitting.filter((fn) => !fn.body.info.abstract);
      if (concrete.length > 0) return concrete;
      if (bodiless.length === 0) bodiless = fitting;
    }
    return bodiless;
  }
}

function accepts(fn: Fn, count: number): boolean {
  const { parameters } = fn.body.info;
  return parameters.at(-1)?.rest ? count >= parameters.length - 1 : count === parameters.length;
}

export function append<Key, Item>(map: Map<Key, Item[]>, key: Key, item: Item): void {
  const items = map.get(key);
  if (items) items.push(item);
  else map.set(key, [item]);
}
