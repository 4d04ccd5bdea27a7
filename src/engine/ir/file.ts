// One file after lowering: typed arrays and small side tables, fit for structured cloning.
// Types and annotations in the side tables are values of the function that the declaration stands in.
import type { Constant, Value } from './instructions.ts';

/** UTF-16 offsets into the file's text. */
export interface Span {
  start: number;
  end: number;
}

export interface ParameterInfo {
  name: string;
  type: Value;
  annotations: Value[];
  /** Collects the remaining positional arguments, the remaining keyword arguments, or every argument. */
  rest?: 'positional' | 'keywords' | 'all';
  span: Span;
}

export interface FunctionInfo extends Span {
  /** Empty for an anonymous function. */
  name: string;
  /** The function that this one stands in; `NONE` for function 0, the file's top-level code. */
  parent: number;
  parameters: ParameterInfo[];
  returnType: Value;
  annotations: Value[];
  /** The type that a method declared outside its class belongs to. */
  receiverType: Value;
  /** Has no body. */
  abstract: boolean;
  /** Its result and its exceptions reach only a caller that awaits it. */
  async: boolean;
  firstInstruction: number;
  instructionCount: number;
  /** Blocks are in reverse post-order, with unreachable ones last. */
  firstBlock: number;
  blockCount: number;
}

export interface MethodInfo {
  name: string;
  function: number;
  /** An initialiser sets field defaults and runs before any constructor. */
  role: 'method' | 'constructor' | 'initialiser' | 'getter' | 'setter';
  static: boolean;
}

export interface FieldInfo {
  name: string;
  /** Its name in a request, where the code gives one. */
  sentAs?: string | undefined;
  /** Serialisers leave it out of a reply. */
  isUnsent?: true | undefined;
  type: Value;
  annotations: Value[];
  static: boolean;
}

export interface ClassInfo extends Span {
  name: string;
  /** `texts` is a string type with named constants, to which other text can still be converted. */
  kind: 'class' | 'interface' | 'enum' | 'texts';
  abstract: boolean;
  supertypes: Value[];
  annotations: Value[];
  methods: MethodInfo[];
  fields: FieldInfo[];
}

export interface CellInfo {
  /** The function that declares the variable. */
  owner: number;
  name: string;
}

/** What a linker needs to know of a file, in the terms of the file's language. */
export interface LinkInfo {
  /** The package or namespace. */
  namespace: string;
  imports: { path: string; alias: string }[];
  /** The shared variables of the top level. */
  shared: string[];
}

/** A part of the file that was not analysed. */
export interface Gap {
  code: 'syntax_error' | 'too_deep';
  offset: number;
}

export interface FileIR {
  path: string;
  language: string;
  code: Int32Array;
  blocks: Int32Array;
  /** Operand lists, each a length and then its values. */
  lists: Int32Array;
  texts: string[];
  constants: Constant[];
  cells: CellInfo[];
  functions: FunctionInfo[];
  classes: ClassInfo[];
  link: LinkInfo;
  comments: Span[];
  gaps: Gap[];
  /** A template, mapper or page, whatever the language of the code in it. */
  isTemplate?: boolean;
  /**
   * Set after linking, on files that the program does not use. A `test` is left out of the program. A `fixture` lies
   * among tests or is named as one. A file that is `aside` only lies in a folder named for tests or examples, so its routes count as served.
   */
  standing?: 'test' | 'fixture' | 'aside';
}
