// Where a language checks types, a signature says most of what passes through it. Letting everything in as well
// would make each generic helper hand all its callers' classes to all the others.
import { CALL_OPERATOR, NONE, type Value } from '../ir/instructions.ts';
import type { State } from '../models/library.ts';
import type { Fn, Given, Held, Identity, Node } from './entities.ts';
import type { Hierarchy } from './hierarchy.ts';
import { nodeOf, type Program } from './program.ts';

/** Stands for the result, where a parameter's position is expected. */
const RESULT = -1;

/** The declared type of a parameter or the result, as a value of the function around `fn`. */
const typeAt = ({ body: { info } }: Fn, index: number): Value =>
  index === RESULT ? info.returnType : (info.parameters[index]?.type ?? NONE);

/** A way into a parameter or the result. */
interface Gate {
  fn: Fn;
  index: number;
}

export class TypeFilter {
  private readonly program: Program;
  private readonly hierarchy: Hierarchy;

  constructor(program: Program, hierarchy: Hierarchy) {
    this.program = program;
    this.hierarchy = hierarchy;
  }

  narrows(fn: Fn, index: number): boolean {
    if (!fn.parent || !fn.language.traits.typesAreChecked || fn.body.info.parameters[index]?.rest) return false;
    return fn.body.info.name !== '' || typeAt(fn, index) !== NONE;
  }

  /** Lets what one caller passes add to the meaning of a parameter's given. */
  pass(from: Node, given: Given): void {
    const { graph } = this.program;
    if (this.narrows(given.fn, given.index)) graph.watchHeld(from, this.offerToGiven, given, undefined);
    else graph.flow(from, given.meaning);
  }

  private readonly offerToGiven = (held: Held, given: Given): void =>
    this.hierarchy.whenKnown(this.admitToGiven, held, given, undefined);

  private readonly admitToGiven = (held: Held, given: Given): void => {
    const { graph } = this.program;
    // A generic function can do nothing with such a value but hand it on.
    if (this.typesAt(given).length === 0) graph.wake(given);
    if (held.kind === 'given') graph.watch(held.meaning, this.admitToGiven, given, undefined);
    else if (this.admits(held, given)) graph.add(given.meaning, held);
  };

  /** An edge for what one call passes for a parameter. */
  flowIn(from: Node, to: Node, fn: Fn, index: number): void {
    const { graph } = this.program;
    if (this.narrows(fn, index)) graph.watchHeld(from, this.offer, { fn, index }, to);
    else graph.flow(from, to);
  }

  flowOut(from: Node, fn: Fn): void {
    this.flowIn(from, fn.result, fn, RESULT);
  }

  private readonly offer = (held: Held, gate: Gate, to: Node): void =>
    this.hierarchy.whenKnown(this.admit, held, gate, to);

  private readonly admit = (held: Held, gate: Gate, to: Node): void => {
    const isHandedOn = gate.index !== RESULT && gate.fn.home === gate.fn && this.typesAt(gate).length === 0;
    if (held.kind === 'given' || isHandedOn || this.admits(held, gate)) this.program.graph.add(to, held);
  };

  private typesAt({ fn, index }: Gate): readonly Identity[] {
    return this.program.graph.at(nodeOf(fn.parent as Fn, typeAt(fn, index)));
  }

  private admits(identity: Identity, gate: Gate): boolean {
    return this.addsTo(identity, this.typesAt(gate), gate.fn.language.traits.structuralInterfaces);
  }

  /** Whether an identity says more than the declared types do. */
  private addsTo(identity: Identity, types: readonly Identity[], structural: boolean): boolean {
    switch (identity.kind) {
      case 'instance': {
        if (identity.of.methods.has(CALL_OPERATOR)) return true;
        const { hierarchy } = this;
        return types.some((type) =>
          type.kind === 'class'
            ? hierarchy.lineage(identity.of).includes(type, 1) ||
              (type.info.kind === 'interface' && hierarchy.subclasses(type).includes(identity.of))
            : !identity.declared && type.kind === 'library' && hierarchy.libraryBases(identity.of).includes(type),
        );
      }
      case 'library':
        return (
          identity.site !== undefined || types.some((type) => type.kind !== 'class' && !isSameOrAbove(identity, type))
        );
      case 'function':
        return (
          (types.length === 0 && structural) ||
          types.some((type) =>
            type.kind === 'class' ? type.info.kind === 'interface' || structural : mayBeFunction(type),
          )
        );
      case 'object':
        return !identity.isContainer;
      default:
        return identity.kind !== 'external' && identity.kind !== 'class';
    }
  }
}

const isPlain = (state: State): boolean =>
  Boolean(state.option('data') || state.option('scalar') || state.option('transparent'));

/** Whether a library's type may be one that a function can stand in for. */
export function mayBeFunction(type: Identity): boolean {
  return (
    type.kind === 'external' ||
    (type.kind === 'library' && !isPlain(type.state) && !type.state.path.endsWith('.Object'))
  );
}

function isSameOrAbove(identity: Identity & { kind: 'library' }, type: Identity): boolean {
  return isPlain(identity.state) || (type.kind === 'library' && type.state.lineage.includes(identity.state));
}
