import type { Builder, Variable } from '../../ir/builder.ts';
import type { Value } from '../../ir/instructions.ts';
import type { SyntaxTree } from '../syntax-tree.ts';
import { CORE, type Namespace, type SymbolKind } from './names.ts';
import type { BodySurvey, FileSurvey } from './survey.ts';

/** The function being lowered. PHP's functions do not see the variables around them, so each has its own table. */
export interface Frame {
  survey: BodySurvey;
  variables: Map<string, Variable>;
  parameters: Set<string>;
  /** For a static variable or a reference parameter: passes each write on. */
  mirrors: Map<string, (value: Value, at: number) => void>;
  /** Holds the variables that `$$name` and `extract` make. */
  dynamic?: Variable;
  /** Holds the last array given to `extract`, whose entries an included file then sees. */
  extracted?: Variable;
  outer: Frame | undefined;
}

export interface EnclosingClass {
  /** Empty for an anonymous class. */
  name: string;
  parent: string;
}

/** The state of one file's lowering. Syntax families reach each other through its functions. */
export interface Context {
  tree: SyntaxTree;
  b: Builder;
  file: FileSurvey;
  namespace: Namespace;
  class: EnclosingClass | undefined;
  frame: Frame;
  /** What other files can see of this one, by key. */
  shared: Map<string, Variable>;
  /** Top-level variables written since other files last had the chance to read them. */
  unshared: Set<string>;
  /** Top-level variables that hold only an empty start value, which an included file may replace. */
  blank: Set<string>;
  expression(node: number): Value;
  statement(node: number): void;
}

export function symbol({ b, tree, namespace }: Context, kind: SymbolKind, node: number): Value {
  // The backslash makes the end of a constant's spelling its last name, by which models know it.
  return b.name(`${kind} ${kind === 'const' ? '\\' : ''}${namespace.qualify(kind, tree.text(node))}`, node);
}

/** Calls the model of a language construct, such as `echo`. */
export function construct({ b }: Context, name: string, args: Value[], at: number): Value {
  return b.invoke(b.name(CORE, at), name, args, at);
}
