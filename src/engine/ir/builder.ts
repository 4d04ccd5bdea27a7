// What front ends write through: control flow, functions and classes on top of the emitter's instructions.
import { type Block, type DraftFunction, newBlock, type Variable } from './draft.ts';
import { type At, type Cursor, Emitter, type JumpTarget, type Positions, type Scope } from './emitter.ts';
import type { ClassInfo, FieldInfo, FileIR, Gap, LinkInfo, MethodInfo, ParameterInfo, Span } from './file.ts';
import { Exit, NONE, Op, type Value } from './instructions.ts';
import { limits } from './limits.ts';
import { type DraftClass, pack } from './pack.ts';

export type { At, Variable };

/** Types and annotations are lowered before the function, in the function around it. */
export interface ParameterSpec extends Partial<Pick<ParameterInfo, 'type' | 'annotations' | 'rest'>> {
  name: string;
  at: At;
}

export interface FunctionSpec {
  name?: string;
  parameters?: ParameterSpec[];
  returnType?: Value;
  annotations?: Value[];
  receiverType?: Value;
  /** Takes `this` from the function around it, as arrows and lambdas do. */
  lexicalThis?: boolean;
  /** Returns the list of all that it yields. */
  generator?: boolean;
  abstract?: boolean;
  async?: boolean;
}

export interface ClassSpec extends Partial<Pick<ClassInfo, 'kind' | 'abstract' | 'supertypes' | 'annotations'>> {
  name: string;
  methods: MethodInfo[];
  fields?: (Pick<FieldInfo, 'name'> & Partial<FieldInfo>)[];
}

export interface LoopSpec {
  /** Absent: the loop ends only by a jump. Give `unknown([])` to go over a collection. */
  condition?: () => Value;
  body: () => void;
  update?: () => void;
  /** The body runs once before the condition. */
  bodyFirst?: boolean;
  label?: string;
}

export interface CaseSpec {
  /** Each gives a condition that selects the case. None: the default case. */
  tests: (() => Value)[];
  body: () => void;
  fallsThrough?: boolean;
}

export interface TrySpec {
  body: () => void;
  /** Alternatives, each given the exception. */
  catches: ((exception: Value) => void)[];
  /** Runs after a body that did not throw, outside the catches' reach. */
  otherwise?: () => void;
  /** May be lowered twice: once for leaving normally and once for an exception. */
  finally?: () => void;
}

export class Builder extends Emitter {
  readonly link: Omit<LinkInfo, 'shared'> = { namespace: '', imports: [] };
  readonly gaps: Gap[] = [];
  protected cursor: Cursor;
  private readonly functions: DraftFunction[] = [];
  private readonly classes: DraftClass[] = [];
  private depth = 0;
  private inFinally = false;

  /** Starts in the file's top-level function. */
  constructor(positions: Positions, root: At) {
    super(positions);
    this.cursor = this.begin({}, root, undefined);
  }

  private span(at: At): Span {
    return { start: this.positions.start(at), end: this.positions.end(at) };
  }

  private begin(spec: FunctionSpec, at: At, outer: Cursor | undefined): Cursor {
    const block = newBlock();
    const fn: DraftFunction = {
      index: this.functions.length,
      blocks: [block],
      info: {
        start: this.positions.start(at),
        end: this.positions.end(at),
        name: spec.name ?? '',
        parent: outer?.fn.index ?? NONE,
        parameters: (spec.parameters ?? []).map(({ name, type, annotations, rest, at }) => ({
          name,
          type: type ?? NONE,
          annotations: annotations ?? [],
          rest,
          span: this.span(at),
        })),
        returnType: spec.returnType ?? NONE,
        annotations: spec.annotations ?? [],
        receiverType: spec.receiverType ?? NONE,
        abstract: spec.abstract ?? false,
        async: spec.async ?? false,
        firstInstruction: 0,
        instructionCount: 0,
        firstBlock: 0,
        blockCount: 0,
      },
    };
    this.functions.push(fn);
    const scope: Scope = { variables: new Map(), parent: outer?.scope };
    return {
      fn,
      block,
      scope,
      functionScope: scope,
      handler: undefined,
      targets: [],
      hoisted: new Map(),
      yielded: NONE,
    };
  }

  /** Lowers a function and gives its index, for `closure` or a class's methods. The body declares the parameters. */
  function(spec: FunctionSpec, at: At, body: (parameters: Value[]) => void): number {
    const outer = this.cursor;
    this.cursor = this.begin(spec, at, outer);
    const { index } = this.cursor.fn;
    const parameters = (spec.parameters ?? []).map(({ at }, i) => this.withImmediate(Op.Parameter, i, at));
    if (!spec.lexicalThis) this.write(this.declare('this'), this.emit(Op.This, at).id, at);
    if (spec.generator) this.cursor.yielded = this.list([], at);
    body(parameters);
    this.return(NONE);
    this.cursor = outer;
    return index;
  }

  closure(functionIndex: number, at: At): Value {
    return this.withImmediate(Op.Closure, functionIndex, at);
  }

  /** Static field values are stored on the result afterwards. */
  class(spec: ClassSpec, at: At): Value {
    const info: ClassInfo = {
      start: this.positions.start(at),
      end: this.positions.end(at),
      name: spec.name,
      kind: spec.kind ?? 'class',
      abstract: spec.abstract ?? false,
      supertypes: spec.supertypes ?? [],
      annotations: spec.annotations ?? [],
      methods: spec.methods,
      fields: (spec.fields ?? []).map((field) => ({
        name: field.name,
        sentAs: field.sentAs,
        isUnsent: field.isUnsent,
        type: field.type ?? NONE,
        annotations: field.annotations ?? [],
        static: field.static ?? false,
      })),
    };
    return this.withImmediate(Op.Class, this.classes.push({ info, owner: this.cursor.fn.index }) - 1, at);
  }

  noteTooDeep(at: At): void {
    if (!this.gaps.some((gap) => gap.code === 'too_deep'))
      this.gaps.push({ code: 'too_deep', offset: this.positions.start(at) });
  }

  /** Wrap each recursive step of a front end in this: past the nesting limit it leaves a gap instead. */
  descend(at: At, lower: () => Value | undefined): Value {
    if (this.depth >= limits.nestingDepth) {
      this.noteTooDeep(at);
      return this.unknown([], at);
    }
    this.depth++;
    const value = lower();
    this.depth--;
    return value ?? NONE;
  }

  scoped<T>(lower: () => T): T {
    const { cursor } = this;
    const outer = cursor.scope;
    cursor.scope = { variables: new Map(), parent: outer };
    const result = lower();
    cursor.scope = outer;
    return result;
  }

  private jump(to: Block): void {
    this.leave(Exit.Jump, NONE, to);
  }

  /** Lowers into `from`, then continues in `to`. */
  private between(from: Block, lower: (() => void) | undefined, to: Block): void {
    this.cursor.block = from;
    lower?.();
    this.jump(to);
  }

  /** Continues where the condition holds, and gives the block for where it does not. */
  private branch(condition: Value, otherwise = this.block()): Block {
    this.leave(Exit.Branch, condition, this.block(), otherwise);
    return otherwise;
  }

  if(condition: Value, then: () => void, otherwise?: () => void): void {
    this.ifChain([{ condition: () => condition, body: then }], otherwise);
  }

  /** `if`, `else if` and `else`, without nesting. */
  ifChain(arms: { condition: () => Value; body: () => void }[], otherwise?: () => void): void {
    const after = this.block();
    for (const arm of arms) {
      const next = this.branch(arm.condition());
      this.between(this.cursor.block, arm.body, after);
      this.cursor.block = next;
    }
    this.between(this.cursor.block, otherwise, after);
  }

  conditional(condition: Value, then: () => Value, otherwise: () => Value, at: At): Value {
    const result = this.temporary();
    this.if(
      condition,
      () => this.write(result, then(), at),
      () => this.write(result, otherwise(), at),
    );
    return this.read(result, at);
  }

  /** Short-circuit operators. `coalesce` takes the right side when the left is null, as defaults do. */
  logical(operator: 'and' | 'or' | 'coalesce', left: Value, right: () => Value, at: At): Value {
    const result = this.temporary();
    const after = this.block();
    const evaluate = this.block();
    this.write(result, left, at);
    const condition = operator === 'coalesce' ? this.binary('==', left, this.constant(null, at), at) : left;
    if (operator === 'or') this.leave(Exit.Branch, condition, after, evaluate);
    else this.leave(Exit.Branch, condition, evaluate, after);
    this.between(evaluate, () => this.write(result, right(), at), after);
    return this.read(result, at);
  }

  private within(target: JumpTarget, lower: () => void): void {
    this.cursor.targets.push(target);
    lower();
    this.cursor.targets.pop();
  }

  loop({ condition, body, update, bodyFirst, label }: LoopSpec): void {
    const [head, step, after] = [this.block(), this.block(), this.block()];
    const test = (): void => {
      if (condition) this.branch(condition(), after);
    };
    this.jump(head);
    if (!bodyFirst) test();
    this.within({ label, breakTo: after, continueTo: step, needsLabel: false }, body);
    this.jump(step);
    update?.();
    if (bodyFirst) test();
    this.jump(head);
    this.cursor.block = after;
  }

  switch(cases: CaseSpec[], label?: string): void {
    const after = this.block();
    const entries = cases.map(() => this.block());
    cases.forEach(({ tests }, i) => {
      for (const test of tests) this.cursor.block = this.afterFailing(test(), entries[i] as Block);
    });
    this.jump(entries[cases.findIndex(({ tests }) => tests.length === 0)] ?? after);
    this.within({ label, breakTo: after, continueTo: undefined, needsLabel: false }, () => {
      cases.forEach(({ body, fallsThrough }, i) => {
        this.between(entries[i] as Block, body, (fallsThrough && entries[i + 1]) || after);
      });
    });
    this.cursor.block = after;
  }

  private afterFailing(condition: Value, whenTrue: Block): Block {
    const whenFalse = this.block();
    this.leave(Exit.Branch, condition, whenTrue, whenFalse);
    return whenFalse;
  }

  /** A block that `break(label)` leaves. */
  labelled(label: string, body: () => void): void {
    const after = this.block();
    this.within({ label, breakTo: after, continueTo: undefined, needsLabel: true }, body);
    this.jump(after);
  }

  /** `target` is a label, or a count of enclosing loops and switches. */
  break(target: string | number = 1): void {
    this.jumpOut(target, ({ breakTo }) => breakTo);
  }

  continue(target: string | number = 1): void {
    this.jumpOut(target, ({ continueTo }) => continueTo);
  }

  private jumpOut(target: string | number, destination: (target: JumpTarget) => Block | undefined): void {
    const candidates = this.cursor.targets.filter(destination);
    const found =
      typeof target === 'number'
        ? candidates.filter(({ needsLabel }) => !needsLabel).at(-target)
        : candidates.findLast(({ label }) => label === target);
    if (!found) return;
    this.jump(destination(found) as Block);
    this.cursor.block = this.block();
  }

  /** `NONE` returns nothing. */
  return(value: Value): void {
    this.leave(Exit.Return, this.cursor.yielded === NONE ? value : this.cursor.yielded);
  }

  yield(value: Value, at: At): void {
    if (this.cursor.yielded !== NONE) this.append(this.cursor.yielded, value, at);
  }

  throw(value: Value): void {
    this.leave(Exit.Throw, value, this.cursor.handler);
  }

  try(spec: TrySpec, at: At): void {
    const cleanUp = spec.finally;
    if (!cleanUp) {
      this.tryCatch(spec, at);
      return;
    }
    const outer = this.inFinally;
    const lowerCleanUp = (): void => {
      this.inFinally = true;
      cleanUp();
      this.inFinally = outer;
    };
    // Inside another `finally`, a second copy would double the code at each level.
    const rethrow = (exception: Value): void => {
      if (outer) return;
      lowerCleanUp();
      this.throw(exception);
    };
    this.tryCatch({ body: () => this.tryCatch(spec, at), catches: [rethrow] }, at);
    lowerCleanUp();
  }

  private tryCatch({ body, catches, otherwise }: TrySpec, at: At): void {
    if (catches.length === 0) {
      body();
      otherwise?.();
      return;
    }
    const { cursor } = this;
    const outer = cursor.handler;
    const [handler, after] = [this.block(), this.block()];
    cursor.handler = handler;
    this.mayThrow(NONE);
    body();
    cursor.handler = outer;
    this.between(cursor.block, otherwise, after);
    cursor.block = handler;
    const exception = this.emit(Op.Caught, at).id;
    const arms = catches.map((lower) => ({ condition: () => this.unknown([], at), body: () => lower(exception) }));
    const last = arms.pop();
    this.ifChain(arms, last?.body);
    this.jump(after);
  }

  finish(path: string, language: string, comments: Span[]): FileIR {
    const shared = [...this.shared];
    return {
      path,
      language,
      ...pack(this.functions, this.classes, shared, this.valueCount),
      texts: [...this.texts.keys()],
      constants: this.constants,
      link: { ...this.link, shared: shared.map(({ name }) => name) },
      comments,
      gaps: this.gaps,
    };
  }
}
