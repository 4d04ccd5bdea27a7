// The points-to graph: a set for each node, and edges and watchers that pass on whatever a set gains.
//
// A set holds identities, and also givens, which stand for what a caller passes (see givens.ts). `watchHeld` and
// `flow` pass a given on as it is. `watch` and `at` look through it, to all that any caller passes.
import type { Budget } from '../ir/budget.ts';
import { EMPTY, plus, withRoom } from '../ir/compact.ts';
import { NONE } from '../ir/instructions.ts';
import { limits } from '../ir/limits.ts';
import type { Given, Held, Identity, Node, ObjectIdentity } from './entities.ts';
import { NO_FIELDS } from './identities.ts';

/** Is handed back what it was registered with, so that the commonest watches need no closure each. */
export type Watcher<Seen = Identity, Subject = undefined, Detail = undefined> = (
  seen: Seen,
  subject: Subject,
  detail: Detail,
) => void;

/** A node to pass things to or, when negative, the complement of a position in `watches`. */
type Listener = number;

/** The columns of a node's row. Its listeners are a linked list. */
enum Column {
  firstLink = 0,
  lastLink = 1,
  role = 2,
  size = 3,
}
enum Role {
  plain = 0,
  holdsGiven = 1,
  meaning = 2,
}

interface Refusal {
  node: Node;
  object: ObjectIdentity;
}

const ROOM_BY_STRAIN = [limits.identitiesPerValue, limits.identitiesPerValue, 32, 4];
/** Past this size, a set is searched by hash. */
const SHORT_SET = 16;

export class Graph {
  /** Stands for whatever a full set had no room for. */
  readonly unknown: Identity = { kind: 'unknown', ...NO_FIELDS };
  /** Stands for objects of plain data, and their contents (see plain-data.ts). */
  readonly data: Identity = { kind: 'unknown', ...NO_FIELDS };
  hasOverflowed = false;
  private readonly budget: Budget;
  private readonly held: (readonly Held[])[] = [];
  private readonly longSets = new Map<Node, Set<Held>>();
  /** By their meanings, the givens for which no caller has passed anything yet. */
  private readonly dormant = new Map<Node, Given>();
  private readonly expanded = new Map<Node, readonly Identity[]>();
  private rows: Int32Array = new Int32Array(1024);
  /** For each link, its listener and the next link. Link 0 ends a list. */
  private links: Int32Array = new Int32Array(1024);
  private linksEnd = 2;
  /** A watcher, its subject, its detail and whether it takes givens, in turn. */
  private readonly watches: unknown[] = [];
  private queuedListeners: Listener[] = [];
  private queuedHeld: Held[] = [];
  private refused: Refusal[] = [];
  private room: number = limits.identitiesPerValue;

  constructor(budget: Budget) {
    this.budget = budget;
  }

  /** Makes consecutive nodes and gives the first. */
  nodes(count = 1): Node {
    const first = this.held.length;
    for (let i = 0; i < count; i++) this.held.push(EMPTY);
    const needed = (first + count) * Column.size;
    if (needed > this.rows.length) this.rows = withRoom(this.rows, needed);
    return first;
  }

  /** A given enters its node only once it stands for something, so plain text and numbers cost nothing. */
  introduce(given: Given): void {
    this.rows[given.meaning * Column.size + Column.role] = Role.meaning;
    this.dormant.set(given.meaning, given);
  }

  wake(given: Given): void {
    if (this.dormant.delete(given.meaning)) this.add(given.node, given);
  }

  heldAt(node: Node): readonly Held[] {
    return (node !== NONE && this.held[node]) || EMPTY;
  }

  /** All that a node may be, for any caller. */
  at(node: Node): readonly Identity[] {
    const held = this.heldAt(node);
    if (held.length === 0 || this.rows[node * Column.size + Column.role] !== Role.holdsGiven)
      return held as readonly Identity[];
    if (held.length === 1) return this.at((held[0] as Given).meaning);
    let all = this.expanded.get(node);
    if (!all) {
      all = [...new Set(held.flatMap((one) => (one.kind === 'given' ? this.at(one.meaning) : one)))];
      this.expanded.set(node, all);
    }
    return all;
  }

  /** Whether a node was full, and holds too much for any one thing in it to be likely. */
  isJumble(node: Node): boolean {
    const all = this.hasOverflowed ? this.at(node) : EMPTY;
    return all.length > limits.fewTargets && all.includes(this.unknown);
  }

  add(node: Node, offered: Held): void {
    const known = this.held[node] ?? EMPTY;
    const row = node * Column.size;
    const isMeaning = this.rows[row + Column.role] === Role.meaning;
    if (known.length > 0 && this.has(node, known, offered)) return;
    if (offered.kind === 'given' && (isMeaning || known.length >= limits.plainObjectsPerValue)) {
      this.flowMeaning(offered, node);
      return;
    }
    if (known.length >= limits.plainObjectsPerValue && offered.kind === 'object' && !offered.holdsCode) {
      this.refused.push({ node, object: offered });
      return;
    }
    const held = known.length < this.room ? offered : this.unknown;
    if (held !== offered && this.has(node, known, held)) return;
    if (held !== offered) this.hasOverflowed = true;
    held.alone ??= [held];
    this.held[node] = known.length === 0 ? held.alone : plus(known, held);
    if (known.length >= SHORT_SET) this.longSets.get(node)?.add(held);
    if (held.kind === 'given') this.rows[row + Column.role] = Role.holdsGiven;
    if (this.expanded.size > 0) this.expanded.clear();
    const { links } = this;
    for (let link = this.rows[row + Column.firstLink]; link; link = links[link + 1])
      this.enqueue(links[link] as Listener, held);
    const given = isMeaning && known.length === 0 && this.dormant.get(node);
    if (given) this.wake(given);
  }

  offerIfCode(node: Node, object: ObjectIdentity): void {
    if (object.holdsCode) this.add(node, object);
    else this.refused.push({ node, object });
  }

  takeRefused(): Refusal[] {
    const { refused } = this;
    this.refused = [];
    return refused;
  }

  /** Adds to a given's meaning, and passes nothing on. */
  list(node: Node, identity: Identity): void {
    if (this.rows[node * Column.size + Column.role] === Role.meaning)
      this.held[node] = plus(this.heldAt(node), identity);
    this.expanded.clear();
  }

  private has(node: Node, known: readonly Held[], held: Held): boolean {
    if (known.length < SHORT_SET) return known.includes(held);
    let set = this.longSets.get(node);
    if (!set) {
      set = new Set(known);
      this.longSets.set(node, set);
    }
    return set.has(held);
  }

  private flowMeaning(given: Given, to: Node): void {
    given.feeds ??= new Set();
    if (given.feeds.size < given.feeds.add(to).size) this.flow(given.meaning, to);
  }

  flow(from: Node, to: Node): void {
    if (from !== to && from !== NONE && to !== NONE) this.listen(from, to);
  }

  /** Like `flow`, but each given is replaced by all that it stands for. */
  flowMerged(from: Node, to: Node): void {
    if (to !== NONE) this.watch(from, this.addTo, to, undefined);
  }

  private readonly addTo = (identity: Identity, node: Node): void => this.add(node, identity);

  /** Calls back for each identity that the node has or gets. One that several callers pass may come again. */
  watch(node: Node, watcher: Watcher): void;
  watch<Subject, Detail>(node: Node, watcher: Watcher<Identity, Subject, Detail>, of: Subject, detail: Detail): void;
  watch(node: Node, watcher: unknown, subject?: unknown, detail?: unknown): void {
    if (node === NONE) return;
    this.listen(node, ~this.watches.length);
    this.watches.push(watcher, subject, detail, false);
  }

  /** Calls back once for each identity or given that the node has or gets. */
  watchHeld(node: Node, watcher: Watcher<Held>): void;
  watchHeld<Subject, Detail>(node: Node, watcher: Watcher<Held, Subject, Detail>, of: Subject, detail: Detail): void;
  watchHeld(node: Node, watcher: unknown, subject?: unknown, detail?: unknown): void {
    if (node === NONE) return;
    this.listen(node, ~this.watches.length);
    this.watches.push(watcher, subject, detail, true);
  }

  private listen(node: Node, listener: Listener): void {
    const link = this.linksEnd;
    this.linksEnd += 2;
    if (this.linksEnd > this.links.length) this.links = withRoom(this.links, this.linksEnd);
    const { rows, links } = this;
    const row = node * Column.size;
    links[link] = listener;
    const last = rows[row + Column.lastLink];
    if (last) links[last + 1] = link;
    else rows[row + Column.firstLink] = link;
    rows[row + Column.lastLink] = link;
    const known = this.held[node] as readonly Held[];
    const count = Math.min(known.length, this.room + 1);
    for (let i = 0; i < count; i++) this.enqueue(listener, known[i] as Held);
    if (count === known.length) return;
    this.hasOverflowed = true;
    this.enqueue(listener, this.unknown);
  }

  private enqueue(listener: Listener, held: Held): void {
    this.queuedListeners.push(listener);
    this.queuedHeld.push(held);
    this.budget.spend('resolve', 1);
  }

  /** Handles what is queued now, and says whether there was anything. A queue keeps the stack flat on any input. */
  step(): boolean {
    const { queuedListeners: listeners, queuedHeld, watches, budget } = this;
    this.queuedListeners = [];
    this.queuedHeld = [];
    for (let i = 0; i < listeners.length; i++) {
      if (i % 1024 === 0) {
        if (budget.exhausted('resolve')) return false;
        this.room = ROOM_BY_STRAIN[budget.strain('resolve')] ?? 1;
      }
      const listener = listeners[i] as Listener;
      const held = queuedHeld[i] as Held;
      if (listener >= 0) this.add(listener, held);
      else if (held.kind === 'given' && !watches[~listener + 3]) this.listen(held.meaning, listener);
      else
        (watches[~listener] as Watcher<Held, unknown, unknown>)(held, watches[~listener + 1], watches[~listener + 2]);
    }
    return listeners.length > 0;
  }
}
