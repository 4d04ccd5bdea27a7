// Reads a model's places off the solved graph, as the instructions that may be there.
import { NONE, Shape } from '../ir/instructions.ts';
import type { Path, Place, Step } from '../models/place.ts';
import { argumentsAt } from './arguments.ts';
import { appendedElements, firstElement } from './built-lists.ts';
import { ANY_KEY, type CallSite, type Identity, type Node } from './entities.ts';
import type { Hierarchy } from './hierarchy.ts';
import type { Members } from './members.ts';
import type { Program } from './program.ts';

const isList = (identity: Identity): boolean => identity.kind === 'object' && identity.shape === Shape.List;

/** The method's name in a path that starts as `this.rules()` does. */
const ownMethod = ({ root, steps: [first, second] }: Path): string | undefined =>
  root.kind === 'this' && first?.kind === 'field' && second?.kind === 'result' ? first.name : undefined;

export class Places {
  private readonly program: Program;
  private readonly members: Members;
  private readonly hierarchy: Hierarchy;

  constructor(program: Program, members: Members, hierarchy: Hierarchy) {
    this.hierarchy = hierarchy;
    this.program = program;
    this.members = members;
  }

  values(site: CallSite, place: Place): Node[] {
    return place.flatMap((path) => this.follow(site, path));
  }

  /** Like `values`, with each list replaced by its elements. */
  items(site: CallSite, place: Place): Node[] {
    return this.values(site, place).flatMap((node) =>
      this.program.graph.at(node).some(isList) ? this.elements(node) : [node],
    );
  }

  identities(site: CallSite, place: Place): Identity[] {
    const { graph } = this.program;
    const found = place.flatMap((path) => {
      const { root, steps } = path;
      if (root.kind === 'target' && steps.length === 0) return site.target ? [site.target.of] : [];
      if (steps.at(-1)?.kind !== 'result' || ownMethod(path))
        return this.follow(site, path).flatMap((node) => graph.at(node));
      // A function's result also has its declared type.
      const functions = this.identities(site, [{ root, steps: steps.slice(0, -1) }]);
      return functions.flatMap((fn) => (fn.kind === 'function' ? graph.at(fn.result) : []));
    });
    return [...new Set(found)];
  }

  /** What the code puts in a list or object, under any key. */
  elements(node: Node): Node[] {
    const stores: Node[] = [];
    for (const identity of this.program.graph.at(node))
      if (identity.kind === 'object') for (const node of this.members.storesIn(identity)) stores.push(node);
    return stores;
  }

  private follow(site: CallSite, { root, steps }: Path): Node[] {
    if (root.kind === 'target') {
      const [first, ...rest] = steps;
      const start = site.target && first ? this.stepFrom(site.target.of, first) : [];
      return rest.reduce((nodes, step) => this.step(nodes, step), [...start]);
    }
    const method = ownMethod({ root, steps });
    if (method) {
      const returned = this.program.graph
        .at(site.receiver)
        .flatMap((identity) => (identity.kind === 'instance' ? this.hierarchy.methods(identity.of, method) : []))
        .flatMap((fn) => fn.returned);
      return steps.slice(2).reduce((nodes, step) => this.step(nodes, step), returned);
    }
    const own =
      root.kind === 'this' ? site.receiver : root.kind === 'return' && site.kind !== 'entry' ? site.node : NONE;
    const start = own === NONE ? argumentsAt(site.args, root).map(({ node }) => node) : [own];
    const [step] = steps;
    if (steps.length === 1 && step?.kind === 'element')
      return start.flatMap((node) => [...this.elements(node), ...appendedElements(site, node)]);
    const wantsFirst = steps.length === 1 && step?.kind === 'field' && step.name === '0';
    const built = wantsFirst ? start.flatMap((node) => firstElement(site, node) ?? []) : [];
    return built.length > 0 ? built : steps.reduce((nodes, next) => this.step(nodes, next), start);
  }

  private step(nodes: Node[], step: Step): Node[] {
    if (step.kind === 'element' || step.kind === 'keyed') return nodes.flatMap((node) => this.elements(node));
    return nodes.flatMap((node) => this.program.graph.at(node)).flatMap((identity) => this.stepFrom(identity, step));
  }

  private stepFrom(identity: Identity, step: Step): readonly Node[] {
    if (step.kind === 'field') {
      // A literal list's elements are stored in order.
      const element = isList(identity)
        ? this.members.slotsOf(identity, ANY_KEY).flatMap(({ stores }) => stores)[Number(step.name)]
        : undefined;
      if (element !== undefined) return [element];
      return this.members.slotsOf(identity, step.name).flatMap(({ stores }) => stores);
    }
    if (identity.kind !== 'function') return [];
    if (step.kind === 'parameter') return identity.parameters.slice(step.index, step.index + 1);
    return step.kind === 'result' ? identity.returned : [];
  }
}
