// Abstract objects. A symbolic one stands for what a function is given: a parameter, its receiver, its captures, a
// global or a source, or a field path below one. A fresh one is made while the function runs.
import { limits } from '../ir/limits.ts';
import type { SourceSpec } from '../models/schema.ts';
import { ANY_KEY, type Fn, type Identity } from '../resolve/entities.ts';

export const KEYS = '\0keys';
/** The text in a string builder. */
export const TEXT = '\0text';
/** What a call of a function value gives. */
export const RESULT = '\0result';
const FRAME = '\0frame';
/** A closure's link to the variables of a function around it. */
export const frameKey = (owner: Fn): string => FRAME + owner.id;
export const isFrameKey = (key: string): boolean => key.charCodeAt(0) === 0 && key.startsWith(FRAME);
export const isHiddenKey = (key: string): boolean => key.charCodeAt(0) === 0 && key !== ANY_KEY;

export type LocationKind = 'parameter' | 'this' | 'closure' | 'global' | 'source' | 'fresh';

export class Location {
  readonly kind: LocationKind;
  readonly parent: Location | undefined;
  readonly root: Location;
  readonly key: string;
  readonly depth: number;
  /** A parameter's position. */
  index = 0;
  /** A global's identity. */
  identity: Identity | undefined;
  source: SourceSpec | undefined;
  /** A fresh object that a library made, of which we know only what the code then stores in it. */
  opaque = false;
  /** A fresh list that carries a function's several results. */
  isResults = false;
  /** Something has been stored in it. */
  isWritten = false;
  /** For a global that stands for several: those. */
  members: ReadonlySet<Location> | undefined;
  /** Those that it is the first member of. */
  unions: Location[] | undefined;
  /** Kept by `addRef`: the long list that it was last seen in, and where, as itself and as derived. */
  listed = 0;
  ownAt = -1;
  derivedAt = -1;
  private children: Map<string, Location> | undefined;

  constructor(kind: LocationKind, parent?: Location, key = '') {
    this.kind = kind;
    this.parent = parent;
    this.root = parent?.root ?? this;
    this.key = key;
    this.depth = parent ? parent.depth + (isFrameKey(key) && parent.key !== key && !isFrameKey(parent.key) ? 0 : 1) : 0;
    this.source = parent?.source;
  }

  /** Undefined below the depth limit. */
  child(key: string): Location | undefined {
    if (this === SOME_GLOBAL) return undefined;
    if (this.depth >= limits.fieldDepth + (this.kind === 'source' || this.kind === 'global' ? 1 : 0)) return undefined;
    this.children ??= new Map();
    let child = this.children.get(key);
    if (!child) {
      child = new Location(this.kind, this, key);
      this.children.set(key, child);
    }
    return child;
  }

  knownChild(key: string): Location | undefined {
    return this.children?.get(key);
  }

  isWithin(other: Location): boolean {
    let location: Location | undefined = this;
    while (location && location !== other) location = location.parent;
    return location !== undefined;
  }

  /** A module, class or function, which as a whole holds no data. */
  get isCode(): boolean {
    const { identity } = this;
    return (
      identity !== undefined &&
      (identity.kind === 'class' ||
        identity.kind === 'function' ||
        (identity.kind === 'object' && identity.module !== undefined))
    );
  }

  /** Stands for several objects at once, so a write to it replaces nothing. */
  get isMany(): boolean {
    return this.key === ANY_KEY || this.members !== undefined || (this.parent?.isMany ?? false);
  }
}

/** The location itself, or the one above it at this depth. */
export function ancestorAt(location: Location, depth: number): Location {
  let found = location;
  while (found.parent && found.depth > depth) found = found.parent;
  return found;
}

/** Stands for more globals than are listed. It has no fields of its own. */
export const SOME_GLOBAL = new Location('global', undefined, ANY_KEY);

/** The same global each time for the same members, so that loops settle. */
export function unionOf(locations: Location[]): Location {
  const [first] = locations as [Location];
  if (locations.length === 1) return first;
  if (locations.includes(SOME_GLOBAL)) return SOME_GLOBAL;
  const members = new Set<Location>();
  for (const location of locations) {
    for (const member of location.members ?? [location]) members.add(member);
    if (members.size > limits.globalsPerValue) return SOME_GLOBAL;
  }
  const [lead] = members as unknown as [Location];
  const isSame = ({ members: known }: Location): boolean =>
    known?.size === members.size && [...members].every((member) => known.has(member));
  const known = locations.find(isSame) ?? lead.unions?.find(isSame);
  if (known) return known;
  const union = new Location('global');
  union.members = members;
  lead.unions = [union, ...(lead.unions?.slice(0, 15) ?? [])];
  return union;
}

/** The symbolic roots of one scan. Every summary uses the same ones, each meaning its own function's inputs. */
export class Roots {
  readonly self = new Location('this');
  readonly closure = new Location('closure');
  /** Its fields are the sources. Being one object, a check or overwrite in a caller holds in its callees. */
  readonly input = new Location('source');
  private readonly parameters: Location[] = [];
  private readonly globals = new Map<Identity, Location>();
  private readonly sourceKeys = new Map<SourceSpec, number>();

  parameter(index: number): Location {
    const location = this.parameters[index] ?? new Location('parameter');
    location.index = index;
    this.parameters[index] = location;
    return location;
  }

  global(identity: Identity): Location {
    const owner = identity.kind === 'instance' ? identity.of.instance : identity;
    let location = this.globals.get(owner);
    if (!location) {
      location = new Location('global');
      location.identity = owner;
      this.globals.set(owner, location);
    }
    return location;
  }

  /** `which` tells apart sources that share a model entry. */
  source(spec: SourceSpec, which: string): Location {
    const number = this.sourceKeys.get(spec) ?? this.sourceKeys.size;
    this.sourceKeys.set(spec, number);
    const location = this.input.child(`${number} ${which}`) as Location;
    location.source = spec;
    return location;
  }
}
