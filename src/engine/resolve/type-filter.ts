// Where a language checks types, a signature says most of what passes through it. Letting everything in as well
// would make each generic helper hand all its callers' classes to all the others.
import { CALL_OPERATOR, NONE } from '../ir/instructions.ts';
import type { State } from '../models/library.ts';
import type { Fn, Identity, Node } from './entities.ts';
import type { Hierarchy } from './hierarchy.ts';
import type { Program } from './program.ts';

export class TypeFilter {
  private readonly program: Program;
  private readonly hierarchy: Hierarchy;

  constructor(program: Program, hierarchy: Hierarchy) {
    this.program = program;
    this.hierarchy = hierarchy;
  }

  /** An edge into a parameter or out of a result of `fn`. `type` is a value of the function around it. */
  flow(from: Node, to: Node, fn: Fn, type: number): void {
    const { graph } = this.program;
    const scope = fn.parent;
    const isLambda = type === NONE && !fn.body.info.name;
    if (!scope || isLambda || !fn.language.traits.typesAreChecked) {
      graph.flow(from, to);
      return;
    }
    graph.watch(from, (identity) => {
      this.hierarchy.whenKnown(() => {
        if (
          this.addsTo(
            identity,
            type === NONE ? [] : graph.at(scope.base + type),
            fn.language.traits.structuralInterfaces,
          )
        )
          graph.add(to, identity);
      });
    });
  }

  /** Whether an identity says more than the declared types do. */
  private addsTo(identity: Identity, types: readonly Identity[], structural: boolean): boolean {
    switch (identity.kind) {
      case 'instance': {
        if (identity.of.methods.has(CALL_OPERATOR)) return true;
        const { hierarchy } = this;
        const above = hierarchy.lineage(identity.of).slice(1);
        return types.some((type) =>
          type.kind === 'class'
            ? above.includes(type) ||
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
