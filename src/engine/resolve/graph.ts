import { NONE } from '../ir/instructions.ts';
import { limits } from '../ir/limits.ts';
import type { Identity, Node } from './entities.ts';

type Watcher = (identity: Identity) => void;
type Listener = Node | Watcher;

const NOTHING: readonly Identity[] = [];

const capacityFor = (identity: Identity): number =>
  identity.kind === 'function' || identity.kind === 'library' || (identity.kind === 'object' && identity.module)
    ? limits.functionsPerValue
    : limits.identitiesPerValue;

/** Propagates identities along edges, from a queue, so that no chain in the input deepens the stack. */
export class Graph {
  private readonly identities: (Identity[] | undefined)[] = [];
  private readonly listeners: (Listener[] | undefined)[] = [];
  private queuedListeners: Listener[] = [];
  private queuedIdentities: Identity[] = [];

  /** Makes consecutive nodes and gives the first. */
  nodes(count = 1): Node {
    const first = this.identities.length;
    for (let i = 0; i < count; i++) {
      this.identities.push(undefined);
      this.listeners.push(undefined);
    }
    return first;
  }

  at(node: Node): readonly Identity[] {
    return (node !== NONE && this.identities[node]) || NOTHING;
  }

  add(node: Node, identity: Identity): void {
    const known = this.identities[node];
    if (!known) this.identities[node] = [identity];
    else if (known.includes(identity)) return;
    else if (known.length < capacityFor(identity)) known.push(identity);
    else return;
    const listeners = this.listeners[node];
    if (listeners) for (const listener of listeners) this.enqueue(listener, identity);
  }

  flow(from: Node, to: Node): void {
    if (from !== to && to !== NONE) this.listen(from, to);
  }

  /** Calls back once for each identity that the node has or gets. */
  watch(node: Node, watcher: Watcher): void {
    this.listen(node, watcher);
  }

  private listen(node: Node, listener: Listener): void {
    if (node === NONE) return;
    const listeners = this.listeners[node];
    if (listeners) listeners.push(listener);
    else this.listeners[node] = [listener];
    for (const identity of this.at(node)) this.enqueue(listener, identity);
  }

  private enqueue(listener: Listener, identity: Identity): void {
    this.queuedListeners.push(listener);
    this.queuedIdentities.push(identity);
  }

  /** Handles what is queued now, and says whether there was anything. */
  step(): boolean {
    const [listeners, identities] = [this.queuedListeners, this.queuedIdentities];
    this.queuedListeners = [];
    this.queuedIdentities = [];
    for (let i = 0; i < listeners.length; i++) {
      const listener = listeners[i] as Listener;
      if (typeof listener === 'number') this.add(listener, identities[i] as Identity);
      else listener(identities[i] as Identity);
    }
    return listeners.length > 0;
  }
}
