import type { Budget } from '../ir/budget.ts';
import { EMPTY, plus, withRoom } from '../ir/compact.ts';
import { NONE } from '../ir/instructions.ts';
import { limits } from '../ir/limits.ts';
import type { Identity, Node } from './entities.ts';

/** Is handed back what it was registered with, so that the commonest watches need no closure each. */
export type Watcher<Subject = undefined, Detail = undefined> = (
  identity: Identity,
  subject: Subject,
  detail: Detail,
) => void;

/** A node to pass identities to or, when negative, the complement of a position in `watches`. */
type Listener = number;

const decidesWhatRuns = (identity: Identity): boolean =>
  identity.kind === 'function' ||
  identity.kind === 'library' ||
  (identity.kind === 'object' && identity.module !== undefined);

/** Propagates identities along edges, from a queue, so that no chain in the input deepens the stack. */
export class Graph {
  /** The nodes that were refused a function or a library's object because the steps ran out. */
  readonly starved = new Set<Node>();
  private readonly budget: Budget;
  private readonly identities: (readonly Identity[])[] = [];
  /** Each node's listeners are a linked list: its first and last link, and for each link its listener and the next. */
  private ends: Int32Array = new Int32Array(1024);
  private links: Int32Array = new Int32Array(1024);
  /** Link 0 ends a list. */
  private linksEnd = 2;
  /** A watcher, its subject and its detail, in turn. */
  private readonly watches: unknown[] = [];
  private queuedListeners: Listener[] = [];
  private queuedIdentities: Identity[] = [];

  constructor(budget: Budget) {
    this.budget = budget;
  }

  /** Makes consecutive nodes and gives the first. */
  nodes(count = 1): Node {
    const first = this.identities.length;
    for (let i = 0; i < count; i++) this.identities.push(EMPTY);
    if ((first + count) * 2 > this.ends.length) this.ends = withRoom(this.ends, (first + count) * 2);
    return first;
  }

  at(node: Node): readonly Identity[] {
    return (node !== NONE && this.identities[node]) || EMPTY;
  }

  add(node: Node, identity: Identity): void {
    const known = this.identities[node] ?? EMPTY;
    if (known.length === 0) this.identities[node] = identity.alone ??= [identity];
    else if (this.isFull(node, known.length, identity) || known.includes(identity)) return;
    else this.identities[node] = plus(known, identity);
    const { links } = this;
    for (let link = this.ends[node * 2]; link; link = links[link + 1]) this.enqueue(links[link] as Listener, identity);
  }

  private isFull(node: Node, size: number, identity: Identity): boolean {
    if (size < limits.identitiesWhenCrowded) return false;
    if (size >= (decidesWhatRuns(identity) ? limits.functionsPerValue : limits.identitiesPerValue)) return true;
    if (this.budget.shareUsed('resolve') < 0.2) return false;
    if (decidesWhatRuns(identity) && !this.starved.has(node) && !this.at(node).includes(identity))
      this.starved.add(node);
    return true;
  }

  flow(from: Node, to: Node): void {
    if (from !== to && from !== NONE && to !== NONE) this.listen(from, to);
  }

  /** Calls back once for each identity that the node has or gets. */
  watch(node: Node, watcher: Watcher): void;
  watch<Subject, Detail>(node: Node, watcher: Watcher<Subject, Detail>, subject: Subject, detail: Detail): void;
  watch(node: Node, watcher: unknown, subject?: unknown, detail?: unknown): void {
    if (node === NONE) return;
    this.listen(node, ~this.watches.length);
    this.watches.push(watcher, subject, detail);
  }

  private listen(node: Node, listener: Listener): void {
    const link = this.linksEnd;
    this.linksEnd += 2;
    if (this.linksEnd > this.links.length) this.links = withRoom(this.links, this.linksEnd);
    const { ends, links } = this;
    links[link] = listener;
    const last = ends[node * 2 + 1];
    if (last) links[last + 1] = link;
    else ends[node * 2] = link;
    ends[node * 2 + 1] = link;
    const known = this.identities[node] as readonly Identity[];
    for (let i = 0; i < known.length; i++) this.enqueue(listener, known[i] as Identity);
  }

  private enqueue(listener: Listener, identity: Identity): void {
    const size = listener >= 0 ? (this.identities[listener] as readonly Identity[]).length : 0;
    if (size > 0 && this.isFull(listener, size, identity)) return;
    this.budget.spend('resolve', 1);
    this.queuedListeners.push(listener);
    this.queuedIdentities.push(identity);
  }

  /** Handles what is queued now, and says whether there was anything. */
  step(): boolean {
    const { queuedListeners: listeners, queuedIdentities: identities, watches } = this;
    this.queuedListeners = [];
    this.queuedIdentities = [];
    for (let i = 0; i < listeners.length; i++) {
      const listener = listeners[i] as Listener;
      const identity = identities[i] as Identity;
      if (listener >= 0) this.add(listener, identity);
      else (watches[~listener] as Watcher<unknown, unknown>)(identity, watches[~listener + 1], watches[~listener + 2]);
    }
    return listeners.length > 0;
  }
}
