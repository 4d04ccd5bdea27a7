// The straight-line half of the builder: instructions and variables. Each method takes, last, the syntax node
// that the instruction came from. A value belongs to the function that made it; closures go through variables.
import {
  type Block,
  type DraftFunction,
  type DraftInstruction,
  newBlock,
  newInstruction,
  READ,
  type Variable,
  WRITE,
} from './draft.ts';
import { FileLimitError } from './file-limit.ts';
import {
  type BinaryOperator,
  type Constant,
  Exit,
  NONE,
  Op,
  Shape,
  type UnaryOperator,
  type Value,
} from './instructions.ts';
import { limits } from './limits.ts';

/** A node of the front end's syntax tree. */
export type At = number;

export interface Positions {
  start(node: At): number;
  end(node: At): number;
}

export interface Scope {
  variables: Map<string, Variable>;
  parent: Scope | undefined;
}

export interface JumpTarget {
  label: string | undefined;
  breakTo: Block;
  continueTo: Block | undefined;
  /** A labelled block, which a bare `break` passes by. */
  needsLabel: boolean;
}

/** Where the builder stands in one function. */
export interface Cursor {
  fn: DraftFunction;
  block: Block;
  scope: Scope;
  functionScope: Scope;
  handler: Block | undefined;
  targets: JumpTarget[];
  /** Names and imports, which are made once in the entry block. */
  hoisted: Map<number, Value>;
  /** What a generator has yielded. */
  yielded: Value;
}

export interface DeclareOptions {
  /** Declare in the function's outermost scope, reusing a variable of that name there. */
  hoist?: boolean;
  /** At the top level: other files can reach it through the linker. */
  shared?: boolean;
  type?: Value;
}

export abstract class Emitter {
  protected abstract cursor: Cursor;
  protected readonly positions: Positions;
  protected readonly texts = new Map<string, number>();
  protected readonly constants: Constant[] = [];
  protected readonly shared = new Set<Variable>();
  protected valueCount = 0;
  private readonly constantIndexes = new Map<Constant, number>();

  constructor(positions: Positions) {
    this.positions = positions;
  }

  protected emit(op: DraftInstruction['op'], at: At, a = NONE, b = NONE, c = NONE): DraftInstruction {
    if (this.valueCount >= limits.instructionsPerFile) throw new FileLimitError();
    const instruction = newInstruction(this.valueCount++, op, this.positions.start(at), this.positions.end(at));
    instruction.a = a;
    instruction.b = b;
    instruction.c = c;
    this.cursor.block.instructions.push(instruction);
    return instruction;
  }

  protected withImmediate(op: Op, immediate: number, at: At, a = NONE, b = NONE): Value {
    const instruction = this.emit(op, at, a, b);
    instruction.immediate = immediate;
    return instruction.id;
  }

  private textIndex(text: string): number {
    let index = this.texts.get(text);
    if (index === undefined) {
      index = this.texts.size;
      this.texts.set(text, index);
    }
    return index;
  }

  private withList(op: Op, a: Value, list: Value[], at: At, text?: string, b = NONE): Value {
    const instruction = this.emit(op, at, a, b);
    instruction.list = list;
    if (text !== undefined) instruction.immediate = this.textIndex(text);
    return instruction.id;
  }

  protected block(): Block {
    const block = newBlock();
    this.cursor.fn.blocks.push(block);
    return block;
  }

  /** Ends the current block. What follows is unreachable until the cursor moves. */
  protected leave(exit: Exit, value: Value, next?: Block, other?: Block): void {
    const { block } = this.cursor;
    block.exit = exit;
    block.value = value;
    block.next = next;
    block.other = other;
    this.cursor.block = exit === Exit.Return || exit === Exit.Throw ? this.block() : (next as Block);
  }

  protected mayThrow(result: Value): Value {
    if (this.cursor.handler) this.leave(Exit.MayThrow, NONE, this.block(), this.cursor.handler);
    return result;
  }

  private hoist(op: Op.Module | Op.Import | Op.Name, text: string, at: At): Value {
    const { cursor } = this;
    const index = this.textIndex(text);
    const key = index * 3 + op - Op.Module;
    const known = cursor.hoisted.get(key);
    if (known !== undefined) return known;
    const current = cursor.block;
    cursor.block = cursor.fn.blocks[0] as Block;
    const value = this.withImmediate(op, index, at);
    cursor.block = current;
    cursor.hoisted.set(key, value);
    return value;
  }

  declare(name: string, options: DeclareOptions = {}): Variable {
    const scope = options.hoist ? this.cursor.functionScope : this.cursor.scope;
    const variable = scope.variables.get(name) ?? this.temporary(name);
    scope.variables.set(name, variable);
    variable.type = options.type ?? variable.type;
    if (options.shared) {
      variable.inCell = true;
      this.shared.add(variable);
    }
    return variable;
  }

  /** A variable that no name finds. */
  temporary(name = 'temporary'): Variable {
    return { name, owner: this.cursor.fn, inCell: false, type: NONE };
  }

  /** The nearest variable of this name, in this function or one around it. */
  lookup(name: string): Variable | undefined {
    for (let scope: Scope | undefined = this.cursor.scope; scope; scope = scope.parent) {
      const variable = scope.variables.get(name);
      if (variable) return variable;
    }
    return undefined;
  }

  /** Makes a name in the current scope mean a variable from elsewhere, as `global` and `use (&$x)` do. */
  alias(name: string, variable: Variable): void {
    this.cursor.scope.variables.set(name, variable);
  }

  isLocal(variable: Variable): boolean {
    return variable.owner === this.cursor.fn;
  }

  private access(op: typeof READ | typeof WRITE, variable: Variable, at: At, value: Value): Value {
    if (!this.isLocal(variable)) variable.inCell = true;
    const instruction = this.emit(op, at, value);
    instruction.variable = variable;
    return instruction.id;
  }

  read(variable: Variable, at: At): Value {
    return this.access(READ, variable, at, NONE);
  }

  write(variable: Variable, value: Value, at: At): void {
    this.access(WRITE, variable, at, this.isLocal(variable) ? this.typed(value, variable.type, at) : value);
  }

  /** The receiver of the nearest function that has one. */
  self(at: At): Value {
    const variable = this.lookup('this');
    return variable ? this.read(variable, at) : this.unknown([], at);
  }

  constant(constant: Constant, at: At): Value {
    const index = this.constantIndexes.get(constant) ?? this.constants.push(constant) - 1;
    this.constantIndexes.set(constant, index);
    return this.withImmediate(Op.Constant, index, at);
  }

  module(at: At): Value {
    return this.hoist(Op.Module, '', at);
  }
  import(specifier: string, at: At): Value {
    return this.hoist(Op.Import, specifier, at);
  }
  name(name: string, at: At): Value {
    return this.hoist(Op.Name, name, at);
  }

  load(object: Value, key: string, at: At): Value {
    return this.withImmediate(Op.Load, this.textIndex(key), at, object);
  }
  store(object: Value, key: string, value: Value, at: At): void {
    this.withImmediate(Op.Store, this.textIndex(key), at, object, value);
  }
  /** Prefer `load` and `store` when the key is a literal: value resolution follows only those exactly. */
  loadIndex(object: Value, key: Value, at: At): Value {
    return this.emit(Op.Load, at, object, NONE, key).id;
  }
  storeIndex(object: Value, key: Value, value: Value, at: At): void {
    this.emit(Op.Store, at, object, value, key);
  }
  element(collection: Value, at: At): Value {
    return this.emit(Op.Element, at, collection).id;
  }
  key(collection: Value, at: At): Value {
    return this.emit(Op.Key, at, collection).id;
  }

  object(at: At): Value {
    return this.withImmediate(Op.Allocate, Shape.Object, at);
  }
  list(elements: Value[], at: At, shape: Shape = Shape.List): Value {
    const list = this.withImmediate(Op.Allocate, shape, at);
    for (const element of elements) this.append(list, element, at);
    return list;
  }
  append(list: Value, value: Value, at: At): void {
    this.emit(Op.Append, at, list, value);
  }
  spread(target: Value, source: Value, at: At): void {
    this.emit(Op.Spread, at, target, source);
  }
  /** Several results to return at once. Callers take them apart with `result`. */
  results(values: Value[], at: At): Value {
    return this.list(values, at, Shape.Results);
  }
  /** A library call's model describes result 0. */
  result(call: Value, index: number, at: At): Value {
    return this.withImmediate(Op.Result, index, at, call);
  }
  copy(value: Value, at: At): Value {
    return this.emit(Op.Copy, at, value).id;
  }

  /** `receiver` is what `this` is in the callee, as in `callee.call(receiver, …)`. */
  call(callee: Value, args: Value[], at: At, receiver = NONE): Value {
    return this.mayThrow(this.withList(Op.Call, callee, args, at, undefined, receiver));
  }
  invoke(receiver: Value, method: string, args: Value[], at: At): Value {
    return this.mayThrow(this.withList(Op.Invoke, receiver, args, at, method));
  }
  /** Calls the supertypes' method on `receiver`; the method `CONSTRUCTOR` is their constructor. */
  invokeSuper(receiver: Value, method: string, args: Value[], at: At): Value {
    return this.mayThrow(this.withList(Op.Invoke, receiver, args, at, method, receiver));
  }
  construct(callee: Value, args: Value[], at: At): Value {
    return this.mayThrow(this.withList(Op.New, callee, args, at));
  }
  annotation(callee: Value, args: Value[], at: At): Value {
    return this.withList(Op.Annotation, callee, args, at);
  }
  decorate(decorator: Value, target: Value, at: At): Value {
    return this.emit(Op.Decorate, at, decorator, target).id;
  }
  keyword(name: string, value: Value, at: At): Value {
    return this.withImmediate(Op.Keyword, this.textIndex(name), at, value);
  }
  splat(value: Value, at: At): Value {
    return this.emit(Op.Splat, at, value).id;
  }
  keywordSplat(value: Value, at: At): Value {
    return this.emit(Op.KeywordSplat, at, value).id;
  }

  concat(parts: Value[], at: At): Value {
    return this.withList(Op.Concat, NONE, parts, at);
  }
  binary(operator: BinaryOperator, left: Value, right: Value, at: At): Value {
    return this.withImmediate(Op.Operator, this.textIndex(operator), at, left, right);
  }
  unary(operator: UnaryOperator, operand: Value, at: At): Value {
    return this.withImmediate(Op.Operator, this.textIndex(operator), at, operand);
  }

  /** A type is a value too: the class or library name that it spells. `NONE` is no type. */
  typed(value: Value, type: Value, at: At): Value {
    return type === NONE ? value : this.emit(Op.Typed, at, value, type).id;
  }
  /** `base<args>`; an array type has no base. The last argument is taken as the element type. */
  generic(base: Value, args: Value[], at: At): Value {
    return this.withList(Op.Generic, base, args, at);
  }
  either(values: Value[], at: At): Value {
    return this.withList(Op.Either, NONE, values, at);
  }
  unknown(operands: Value[], at: At): Value {
    return this.withList(Op.Unknown, NONE, operands, at);
  }
}
