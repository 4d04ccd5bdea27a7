// What the language-neutral stages need from a language: how its names link, and a few traits.
import type { FileIR, Span } from './file.ts';

export type LinkTarget =
  /** A file's module object, or with a key one of its shared variables. */
  | { kind: 'module'; path: string; key?: string }
  /** A dotted path into the library models, such as `express` or `java.sql.Statement`. */
  | { kind: 'library'; name: string }
  /** A package of the repo that no single file stands for. Its members come from `Linker.member`. */
  | { kind: 'namespace'; name: string };

/** What configuration files say of a repo's routes. */
export interface Deployment {
  /** Puts configured values in a path's placeholders. */
  fill?(file: FileIR, path: string): string;
  /** Stands before all the routes of a file. */
  contextPath?(file: FileIR): string;
  /** Stands before the routes that a file's annotations declare. */
  annotationPrefix?(file: FileIR): string;
  /** Classes that the file at `path` serves at these paths. */
  mappings?: { targets: LinkTarget[]; paths: string[]; path: string }[];
  routes?: ConfiguredRoute[];
}

export interface ConfiguredRoute {
  /** The modelled annotation that would declare the same route in code. */
  like: string;
  path: string;
  methods: string[];
  /** The handler's class, and its name there. */
  targets: LinkTarget[];
  member: string;
  at: { path: string; span: Span };
}

export interface Linker {
  deployment?: Deployment;
  import(file: FileIR, specifier: string): LinkTarget[];
  name(file: FileIR, name: string): LinkTarget[];
  /** A member of a namespace, or a member of a module that the module's own code does not set. */
  member?(owner: LinkTarget, key: string): LinkTarget[];
  /** What a library that the repo publishes exports. The parameters of its functions count as input. */
  published?(): LinkTarget[];
  /** Whether some packages of the repo depend on this one, and none of them holds the file. */
  isUsedOnlyElsewhere?(file: FileIR, name: string): boolean;
  /** The lowest major version of a package that the manifests above the file allow. */
  majorVersion?(file: FileIR, name: string): number | undefined;
}

export interface LinkContext {
  /** The repo's files of this language, sorted by path. */
  files: FileIR[];
  /** Text by path, of the files that `Language.manifests` matches. They may be malformed. */
  manifests: ReadonlyMap<string, string>;
  /** Whether the models know this library path or something below it, to choose among wildcard imports. */
  isModelled(name: string): boolean;
  /** The library that the generated code at this import stands for. */
  generatedAs?(specifier: string): string | undefined;
}

/** What shows that a file is a test. */
export interface TestSigns {
  /** Paths that the toolchain itself keeps out of a build. */
  files?: RegExp;
  /** The imports and global names of test tools. They count in a file whose path suggests a test. */
  tools: RegExp;
  /** The functions that a tool runs with no import, in a file that is named as a test. */
  functions?: RegExp;
}

export interface Traits {
  tests?: TestSigns;
  /** A declared type holds at run time, so a value declared as a number carries no text. */
  typesAreChecked: boolean;
  /** Types may be left out, so they do not narrow what a call runs; but a declared number is one. */
  scalarsAreChecked?: boolean;
  /** Calling a class makes an instance. */
  callConstructs: boolean;
  /** Methods of one name are told apart by their number of parameters. */
  overloading: boolean;
  /** A class implements any interface whose methods it has. */
  structuralInterfaces: boolean;
  /** An empty list or map is false. */
  emptyIsFalse: boolean;
  /** `/` on whole numbers gives a whole number. */
  integerDivision: boolean;
  /** A route annotation also applies to overriding methods, and wherever an annotation that carries it is used. */
  borrowsAnnotations?: boolean;
  /** A loop over a map gives its keys, and looks the same as one over a list. */
  loopsGiveKeys?: boolean;
  /** A list and a map are one kind of value, so an element may be read by name. */
  listsHaveKeys?: boolean;
  /** The method without which an object cannot be joined into text. */
  textMethod?: string;
  /** The member of a module's own object that holds what it exports, where that is not the module itself. */
  exportsKey?: string;
  /** The method that runs in place of one that a class lacks. */
  missingMethod?: string;
  /** Each request starts the program anew, so a route that a handler registers is never served. */
  restartsPerRequest?: boolean;
}

/** How near two files are in the tree. */
export function sharedFolders(left: string, right: string): number {
  let count = 0;
  for (let i = 0; i < left.length && left[i] === right[i]; i++) if (left[i] === '/') count++;
  return count;
}

export interface Semantics {
  traits: Traits;
  /** Every thread loads every language, so a linker loads its libraries only here. */
  link(context: LinkContext): Linker | Promise<Linker>;
}
