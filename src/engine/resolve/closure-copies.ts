// A closure that a call returns is that call's own, like any other object that it makes.
//
//     const guarded = (handler) => (req, res) => req.user && handler(req, res);
//
// Each `guarded(…)` gives a copy of the inner function, in which `handler` is that call's argument alone.
import { Body } from '../ir/body.ts';
import { plus } from '../ir/compact.ts';
import type { FunctionInfo } from '../ir/file.ts';
import { NONE, Op } from '../ir/instructions.ts';
import { limits } from '../ir/limits.ts';
import type { Activation, Fn, ObjectIdentity } from './entities.ts';
import type { Program } from './program.ts';

type CopyFrame = (frame: ObjectIdentity, activation: Activation) => ObjectIdentity;

interface Extent {
  /** Its instructions and those of the functions inside it. */
  size: number;
  /** It uses a variable of a function around it. */
  captures: boolean;
}

function measure({ file, index }: Body): Extent {
  const extent = { size: 0, captures: false };
  // A function's descendants follow it directly.
  for (let at = index; at === index || (file.functions[at]?.parent ?? NONE) >= index; at++) {
    const body = new Body(file, at);
    extent.size += body.size;
    for (let value = 0; value < body.size && !extent.captures; value++) {
      const owner = body.op(value) === Op.ReadCell ? body.cell(value).owner : 0;
      extent.captures = owner > 0 && owner < index;
    }
  }
  return extent;
}

/** How many copies were made on the way to this function. */
function generation(fn: Fn): number {
  for (let scope: Fn | undefined = fn; scope; scope = scope.parent) if (scope.copy) return scope.copy.generation;
  return 0;
}

export class ClosureCopies {
  private readonly program: Program;
  private readonly copyFrame: CopyFrame;
  private readonly extents = new Map<FunctionInfo, Extent>();
  private readonly standIns = new Map<ObjectIdentity, Fn>();
  private copied = 0;

  constructor(program: Program, copyFrame: CopyFrame) {
    this.program = program;
    this.copyFrame = copyFrame;
  }

  /** Gives the closure itself where a copy would be no different or too dear. It then serves all those calls. */
  copyFor(closure: Fn, activation: Activation, isResult: boolean): Fn {
    const known = activation.made?.get(closure) as Fn | undefined;
    if (known) return known;
    const extent = this.extents.get(closure.body.info) ?? measure(closure.body);
    this.extents.set(closure.body.info, extent);
    const next = Math.max(generation(closure), generation(activation.call.fn)) + 1;
    const isAffordable =
      next <= limits.closureGenerations &&
      extent.size <= limits.copiedClosureSize &&
      this.copied < limits.copiedInstructions;
    if (closure.owner || !extent.captures || activation.inputs.length === 0 || !isAffordable) {
      closure.servesCalls = true;
      return closure;
    }
    this.copied += extent.size;
    const { file, body, language, parent, annotations } = closure;
    const copy = this.program.addFunction(file, body.index, language, this.scopeFor(parent as Fn, activation), false);
    copy.copy = { of: closure, generation: next, call: activation.call, isResult };
    copy.annotations = annotations;
    closure.copies = plus(closure.copies, copy);
    activation.made?.set(closure, copy);
    // What a library or an annotation says of the closure's parameters holds for each copy.
    closure.parameters.forEach((node, index) => {
      if (!body.info.parameters[index]?.rest) this.program.graph.flowMerged(node, copy.parameters[index] ?? NONE);
    });
    return copy;
  }

  /** The functions around a copy are the original's, but their variables are this call's. */
  private scopeFor(scope: Fn, activation: Activation): Fn {
    if (scope.frame.maker !== activation.fn || !scope.parent) return scope;
    const frame = this.copyFrame(scope.frame, activation);
    const known = this.standIns.get(frame);
    if (known) return known;
    const standIn = { ...scope, frame, parent: this.scopeFor(scope.parent, activation) };
    this.standIns.set(frame, standIn);
    return standIn;
  }
}

/** Whether only copies of a closure, or of one around it, ever run. It holds all their values merged. */
export function isSuperseded(fn: Fn): boolean {
  for (let scope: Fn | undefined = fn; scope; scope = scope.parent) {
    if (scope.copies.length > 0 && !scope.servesCalls && scope.activations.length === 0) return true;
    if (scope.copy) return isSuperseded(scope.copy.call.fn);
  }
  return false;
}
