// What value resolution talks about. A `Node` is a number in the points-to graph: each instruction of each function
// has one, and so does each field of each identity.
import type { Body } from '../ir/body.ts';
import type { ClassInfo, FileIR, MethodInfo, Span } from '../ir/file.ts';
import type { Shape } from '../ir/instructions.ts';
import type { Linker, LinkTarget, Traits } from '../ir/linking.ts';
import type { Effect, Library, State } from '../models/library.ts';
import type { SinkSpec, SourceSpec } from '../models/schema.ts';
import type { SiteTable } from './site-table.ts';

export type Node = number;

/** Slots that no program can spell. */
export const ANY_KEY = '\0any';
export const PASSED = '\0passed';
/** The objects that are spread into this one. */
export const SPREAD = '\0spread';
/** Keys that name no slot: for a store at the end of a list, and for a load of any element or field. */
export const APPENDED = '\0appended';
export const ELEMENT = '\0element';

export interface LanguageContext {
  traits: Traits;
  library: Library;
  linker: Linker;
}

export interface Slot {
  holder: Identity;
  key: string;
  node: Node;
  /** The values that the code stores here. */
  stores: readonly Node[];
  /** All that is stored here, by the code or on its behalf. */
  sources: readonly (Node | Given)[];
}

/** Each is set when an identity is made, so that all identities of a kind have one layout. */
interface Fields {
  slots: Map<string, Slot> | undefined;
  /** What a load of each key gives, inherited members included. */
  members: Map<string, Node> | undefined;
  /** The union of the slots. */
  contents: Node | undefined;
  /** A list of this identity alone, shared by all the nodes that have no other. */
  alone: readonly Held[] | undefined;
}

export interface ObjectIdentity extends Fields {
  kind: 'object';
  shape: Shape;
  /** Known only as what a declared type or a library call holds. */
  isContainer: boolean;
  /** For a module object: its top-level function. */
  module: Fn | undefined;
  spread: Slot | undefined;
  /** A function that has read it, for the sake of that one's language. */
  reader: Fn | undefined;
  /** The function that makes it, each call of which gets a copy if it is returned. */
  maker: Fn | undefined;
  /** For a copy: its original, the call that returned it, and what has been stored in the copy alone. */
  origin: { of: ObjectIdentity; activation: Activation; stored: readonly { key: string; value: Node }[] } | undefined;
  copies: readonly ObjectIdentity[];
  /** It may be reached other than through the result of the call that made it. */
  isShared: boolean;
  /** It is known to hold something that could decide a call. */
  holdsCode: boolean;
}
export interface LibraryIdentity extends Fields {
  kind: 'library';
  state: State;
  /** The call that made it, for a type whose objects are told apart. */
  site: CallSite | undefined;
}
export interface InstanceIdentity extends Fields {
  kind: 'instance';
  of: Cls;
  /** Known only by a declared type, so it may be of any subclass. */
  declared: boolean;
}

export type Identity =
  | ObjectIdentity
  | LibraryIdentity
  | InstanceIdentity
  | Fn
  | Cls
  | ({ kind: 'constructed'; by: Fn } & Fields)
  | ({ kind: 'namespace'; target: LinkTarget; language: LanguageContext } & Fields)
  /** Part of a library that has no model. */
  | ({ kind: 'external' } & Fields)
  /** Whatever a limit left out. */
  | ({ kind: 'unknown' } & Fields);

/** What a function's caller passes: a parameter, or a field, element or result of another given. */
export interface Given {
  kind: 'given';
  alone: readonly Held[] | undefined;
  fn: Fn;
  parent: Given | undefined;
  /** The step from its parent; or, without one, the parameter's position. */
  key: string;
  index: number;
  /** Holds the given itself. */
  node: Node;
  /** Holds the identities that any caller passes for it. */
  meaning: Node;
  children: Map<string, Given> | undefined;
  inbox: ObjectIdentity | undefined;
  /** The other meanings that its own flows into. */
  feeds: Set<Node> | undefined;
}

export type Held = Identity | Given;

/** A call: one that the code spells, or one that a library or a helper makes on the code's behalf. */
export interface Invocation {
  fn: Fn;
  /** Holds the result. */
  node: Node;
  args: readonly Argument[];
  /** The first argument is the receiver, as in `Base.method(self)`. */
  receiverIsArgument: boolean;
  /** What it has been joined to, by any way of finding a callee. */
  joined: readonly (Fn | Given)[];
}

/** A method that catches the calls of missing ones. */
export interface Forwarder {
  /** The fields whose objects it may hand them to. */
  keys: string[];
  returnsItself: boolean;
}

/** One call of one function. */
export interface Activation {
  fn: Fn;
  call: Invocation;
  /** What it passes for each parameter. */
  inputs: readonly Node[];
  /** Its node for each given, and its copy of each object and closure. */
  made: Map<Held, Node | Identity> | undefined;
}

/** What a function does to what it is given, which each call repeats on its own arguments. */
export type Duty =
  { kind: 'store'; given: Given; slot: Slot } | { kind: 'call'; given: Given; count: number; result: Given };

export interface ParameterSource {
  spec: SourceSpec;
  name: string | undefined;
}

/** A function. A closure that calls return has one of these for each call, and so has each function inside it. */
export interface Fn extends Fields {
  kind: 'function';
  id: number;
  body: Body;
  file: FileIR;
  language: LanguageContext;
  /** The node of its first instruction. */
  base: Node;
  parent: Fn | undefined;
  /** By function index and class index. */
  closures: ReadonlyMap<number, Fn>;
  classes: ReadonlyMap<number, Cls>;
  /** Holds the variables that its closures capture; for top-level code, the module. */
  frame: ObjectIdentity;
  parameters: readonly Node[];
  self: Node;
  result: Node;
  returned: readonly Node[];
  owner: Cls | undefined;
  method: MethodInfo | undefined;
  /** The method above it whose route annotations it takes on. */
  overridden: Fn | undefined;
  /** Itself; or, for a callback written where it is passed, the function that it is resolved as a part of. */
  home: Fn;
  givens: readonly (Given | undefined)[];
  duties: readonly Duty[];
  activations: readonly Activation[];
  /** The calls that its helpers make of the functions that it passes to them. */
  delegated: readonly Invocation[];
  /** For one call's copy of a closure: the original, the call, and whether the closure is its whole result. */
  copy: { of: Fn; generation: number; call: Invocation; isResult: boolean } | undefined;
  copies: readonly Fn[];
  /** Some call got this closure itself, and not a copy. */
  servesCalls: boolean;
  constructed: Identity | undefined;
  sites: SiteTable<CallSite>;
  callers: readonly CallSite[];
  /** The functions that may run directly from it, once asked for. */
  callees: readonly Fn[] | undefined;
  annotations: readonly CallSite[];
  /** Input that a framework passes in, by parameter; and sinks that the returned value goes to. */
  parameterSources: ReadonlyMap<number, ParameterSource>;
  returnSinks: readonly { spec: SinkSpec; effect: Effect; keys: string[] }[];
}

export interface Cls extends Fields {
  kind: 'class';
  info: ClassInfo;
  /** The function that declares it. */
  scope: Fn;
  methods: Map<string, Fn[]>;
  annotations: readonly CallSite[];
  instance: InstanceIdentity;
  declared: InstanceIdentity;
}

export interface Argument {
  node: Node;
  keyword: string | undefined;
  spread: 'positional' | 'keywords' | undefined;
}

export type SiteTarget = { of: Fn | Cls; parameter?: number };

/** A call, or anything else that a model can describe: a property access, an annotation, an override or an export. */
export interface CallSite extends Invocation {
  /** The targets that are reached through the receiver's forwarder. */
  forwarded: ReadonlyMap<Fn, Forwarder> | undefined;
  kind: 'call' | 'construct' | 'read' | 'write' | 'annotation' | 'entry';
  span: Span;
  /** The member's name, if it is a member. */
  name: string;
  receiver: Node;
  target: SiteTarget | undefined;

  /** The repo's functions that may run. */
  targets: readonly Fn[];
  /** How the targets were found, the surest way that gave any. */
  dispatch: 'exact' | 'declared' | 'guessed' | undefined;
  constructs: (Cls | Fn)[] | undefined;
  /** The templates that it renders, as functions of their data. */
  renders: Fn[] | undefined;
  /** The library members that it may be. */
  states: readonly State[];
  /** The receiver belongs to a known library, whether or not the member is modelled. */
  onLibrary: boolean;
  /** The effects whose conditions hold. Set when resolution ends. */
  effects: readonly Effect[];
}
