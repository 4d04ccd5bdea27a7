// Reads and writes a model's places at one library call.
import { NONE } from '../ir/instructions.ts';
import type { Path, Place, Root, Step } from '../models/place.ts';
import { argumentsAt } from '../resolve/arguments.ts';
import { ANY_KEY, type CallSite, type Node, PASSED } from '../resolve/entities.ts';
import { NO_FACTS, possible } from './facts.ts';
import type { Frame } from './frame.ts';
import { callBack, functionsOf, type Operand, positional } from './invoke.ts';
import { isHiddenKey, KEYS } from './locations.ts';
import { readSource } from './sources.ts';
import { CLEAN, constantValue, fromRefs, isFresh, isObject, join, joinAll, refine, type Val } from './values.ts';

/** The slot that a key value names. */
export function keyOf(frame: Frame, key: Val): string {
  frame.want(key);
  return key.constant !== undefined && key.text !== undefined && !isHiddenKey(key.text) ? key.text : ANY_KEY;
}

/** A key that is input is kept too, for code that later goes over the keys. */
export function storeKeyed(frame: Frame, object: Val, key: Val, value: Val): void {
  frame.memory.store(object, keyOf(frame, key), value);
  if (key.refs.some((ref) => !isFresh(ref))) frame.memory.store(object, KEYS, fromRefs(frame.memory.deep(key)), true);
}

interface Callback {
  operand: Operand;
  args: Val[];
  self: Val | undefined;
  hasRun: boolean;
  result: Val | undefined;
}

export class CallPlaces {
  readonly frame: Frame;
  readonly site: CallSite;
  readonly receiver: Operand | undefined;
  readonly args: Operand[];
  result: Val | undefined;
  private readonly callbacks: Callback[] = [];
  private resultObject: Val | undefined;
  private temporary: Val | undefined;

  constructor(frame: Frame, site: CallSite, receiver: Val | undefined, args: Operand[]) {
    this.frame = frame;
    this.site = site;
    this.receiver = receiver && positional(receiver, site.receiver);
    this.args = args;
  }

  /** The object that the call returns, made when something is first put in it. */
  returnedObject(): Val {
    if (!this.resultObject) {
      this.resultObject = this.frame.newObject(this.site.node, 'result', undefined, true);
      for (const { location } of this.resultObject.refs) location.opaque = true;
      this.result = join(this.result, { ...this.resultObject, ifFalse: CLEAN.ifFalse });
    }
    return this.resultObject;
  }

  private root(root: Root): Operand[] {
    if (root.kind === 'this') return this.receiver ? [this.receiver] : [];
    if (root.kind === 'return') return this.result ? [positional(this.result, NONE)] : [];
    if (root.kind === 'literal') return [positional(constantValue(root.text), NONE)];
    if (root.kind === 'file') {
      const saved = this.frame.files?.get(this.fileNamed(root.named));
      return saved ? [positional(saved, NONE)] : [];
    }
    if (root.kind === 'temp') {
      this.temporary ??= this.frame.newObject(this.site.node, 'temp');
      return [positional(this.temporary, NONE)];
    }
    if (root.kind === 'keyword' && !this.args.some(({ keyword }) => keyword === root.name)) {
      // Only a map that the code hands on: input spread as a whole is a different flaw from one of its keys.
      const maps = this.args.filter(
        ({ spread, value }) => spread === 'keywords' && !value.refs.some(({ location }) => location.source),
      );
      const entries = maps.map(({ value }) => this.frame.memory.load(fromRefs(value.refs.filter(isObject)), root.name));
      return entries.filter(({ refs }) => refs.length > 0).map((value) => positional(value, NONE));
    }
    return argumentsAt(this.args, root).map((argument) =>
      argument.spread && root.kind !== 'splat'
        ? positional(this.frame.memory.load(argument.value, ANY_KEY), NONE)
        : argument,
    );
  }

  /** Two calls mean one file if they are given the same constant, or the same variable. */
  private fileNamed(by: Root): string | Node {
    const [path] = this.root(by);
    return typeof path?.value.constant === 'string' ? path.value.constant : (path?.node ?? NONE);
  }

  private save(by: Root, value: Val): void {
    const [{ frame }, name] = [this, this.fileNamed(by)];
    if (name === NONE || value.refs.length === 0) return;
    frame.files ??= new Map();
    frame.files.set(name, join(frame.files.get(name), value));
  }

  operands(place: Place): Operand[] {
    const found: Operand[] = [];
    for (const { root, steps } of place) {
      for (const start of this.root(root)) {
        let operand: Operand | undefined = start;
        for (const step of steps) operand &&= this.step(operand, step)[0];
        if (operand) found.push(operand);
      }
    }
    return found;
  }

  /** Undefined when the place is absent from the call. */
  read(place: Place): Val | undefined {
    const operands = this.operands(place);
    return operands.length === 0 ? undefined : joinAll(operands.map(({ value }) => value));
  }

  private keyAt(by: Root): Val {
    return this.read([{ root: by, steps: [] }]) ?? CLEAN;
  }

  private step(operand: Operand, step: Step): Operand[] {
    if (step.kind === 'accepted') {
      const callback = this.callback(operand);
      const facts = possible(this.run(callback)?.ifTrue ?? NO_FACTS);
      return callback.args.slice(0, 1).map((value) => positional(refine(value, facts), NONE));
    }
    if (step.kind === 'result' || step.kind === 'parameter' || step.kind === 'receiver') {
      const callback = this.callback(operand);
      const value =
        step.kind === 'result'
          ? this.run(callback)
          : step.kind === 'parameter'
            ? callback.args[step.index]
            : callback.self;
      return value ? [positional(value, NONE)] : [];
    }
    const fixed =
      step.kind === 'field' ? step.name : step.kind === 'key' ? KEYS : step.kind === 'passed' ? PASSED : ANY_KEY;
    const key = step.kind === 'keyed' ? keyOf(this.frame, this.keyAt(step.by)) : fixed;
    return [positional(this.frame.memory.load(operand.value, key), NONE)];
  }

  write(place: Place, value: Val): void {
    for (const path of place) {
      if (path.root.kind === 'file') this.save(path.root.named, value);
      else if (path.root.kind === 'thrown') this.frame.raise(value);
      else this.writePath(path, value);
    }
  }

  private writePath({ root, steps }: Path, value: Val): void {
    const { frame } = this;
    const last = steps.at(-1);
    if (!last && root.kind === 'return') {
      this.result = join(this.result, value);
      return;
    }
    let holders = root.kind === 'return' ? [positional(this.returnedObject(), NONE)] : this.root(root);
    let isNew = root.kind === 'return';
    steps.slice(0, -1).forEach((step, depth) => {
      isNew ||= step.kind === 'parameter';
      holders = holders.flatMap((holder) => (isNew ? this.make(holder, step, depth) : this.step(holder, step)));
    });
    for (const holder of holders) {
      if (!last) frame.memory.underlay(holder.value, value);
      else if (last.kind === 'parameter') {
        const { args } = this.callback(holder);
        args[last.index] = join(args[last.index], value);
      } else if (last.kind === 'receiver') this.callback(holder).self = value;
      else if (last.kind === 'append') frame.memory.append(holder.value, value);
      else if (last.kind === 'spread') frame.memory.spread(holder.value, value);
      else if (last.kind === 'keyed') storeKeyed(frame, holder.value, this.keyAt(last.by), value);
      else if (last.kind === 'field') frame.memory.store(holder.value, last.name, value);
      else frame.memory.store(holder.value, last.kind === 'key' ? KEYS : ANY_KEY, value, true);
    }
  }

  /** On the way to a destination, the objects between a new result or callback argument and it are made as needed. */
  private make(holder: Operand, step: Step, depth: number): Operand[] {
    const which = step.kind === 'field' ? step.name : step.kind === 'parameter' ? step.index : step.kind;
    const inner = this.frame.newObject(this.site.node, `${depth} ${which}`);
    if (step.kind === 'parameter') {
      const { args } = this.callback(holder);
      args[step.index] = join(args[step.index], inner);
    } else this.frame.memory.store(holder.value, step.kind === 'field' ? step.name : ANY_KEY, inner);
    return [positional(inner, NONE)];
  }

  private callback(operand: Operand): Callback {
    const known = this.callbacks.find(({ operand: { node, value } }) =>
      node === NONE ? value === operand.value : node === operand.node,
    );
    const callback = known ?? { operand, args: [], self: undefined, hasRun: false, result: undefined };
    if (!known) this.callbacks.push(callback);
    return callback;
  }

  /** The framework calls a function that provides an injected parameter with input of its own. */
  private fillFromRequest({ operand, args }: Callback): void {
    for (const fn of functionsOf(this.frame, operand)) {
      for (const [index, source] of fn.parameterSources) {
        const { span } = fn.body.info.parameters[index] ?? this.site;
        const which = source.name === undefined ? `#${index}` : '';
        args[index] = join(args[index], readSource(this.frame, { ...source, which, fn, span }));
      }
    }
  }

  private run(callback: Callback): Val | undefined {
    if (!callback.hasRun) {
      callback.hasRun = true;
      if (this.site.effects.some(({ injected }) => injected)) this.fillFromRequest(callback);
      callback.result = callBack(this.frame, callback.operand, callback.args, this.site, callback.self);
      // A library's own function, as in `names.map(String)`, passes its argument on.
      const isForeign = !callback.result && callback.args[0] && callback.operand.value.constant === undefined;
      if (isForeign) callback.result = fromRefs(this.frame.memory.deep(callback.args[0] as Val));
    }
    return callback.result;
  }

  /** Runs the functions among the arguments that no flow has run yet. */
  runCallbacks(): void {
    for (const argument of this.args) if (functionsOf(this.frame, argument).length > 0) this.callback(argument);
    for (const callback of this.callbacks) this.run(callback);
  }
}
