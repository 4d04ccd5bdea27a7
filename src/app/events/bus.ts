// The broadcast bus. All subscribers read one ring, each at its own pace, so a slow one costs no memory:
// it is told how many frames it missed.
import type { AgentEvent, Frame } from '../../contract/events.ts';

const REPLAY_FRAMES = 128;
const REPLAY_RUNS = 16;

interface Published {
  text: string;
  /** The run that the subscription filter compares; undefined for a frame that passes every filter. */
  runId: string | undefined;
}

export interface Subscription {
  /** The next frame as JSON, or null when there is none for now. */
  next(): string | null;
  close(): void;
}

export class EventBus {
  readonly #capacity: number;
  readonly #ring: Published[] = [];
  #published = 0;
  /** In order of last use. */
  readonly #replays = new Map<string, string[]>();
  readonly #listeners = new Set<() => void>();
  readonly #changeListeners = new Set<(by: string | undefined) => void>();

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  publish(event: AgentEvent): void {
    const frame = { text: JSON.stringify(event), runId: 'run_id' in event.data ? event.data.run_id : undefined };
    this.#ring[this.#published++ % this.#capacity] = frame;
    if (event.kind === 'Run' && frame.runId)
      this.#touch(frame.runId, [...(this.#replays.get(frame.runId) ?? []), frame.text]);
    for (const wake of this.#listeners) wake();
  }

  /**
   * `wake` is called whenever there may be more to read, urgently once half of the ring is unread.
   * With `runId`, that run's buffered frames come first.
   */
  subscribe(runId: string | undefined, wake: (isUrgent: boolean) => void): Subscription {
    const buffered = runId === undefined ? undefined : this.#replays.get(runId);
    if (runId !== undefined && buffered) this.#touch(runId, buffered);
    const replay = [...(buffered ?? [])];
    let position = this.#published;
    const listener = (): void => wake(this.#published - position >= this.#capacity / 2);
    this.#listeners.add(listener);
    const nextLive = (): string | null => {
      const skipped = this.#published - this.#capacity - position;
      if (skipped > 0) {
        position += skipped;
        return JSON.stringify({ kind: 'Lagged', skipped } satisfies Frame);
      }
      while (position < this.#published) {
        const frame = this.#ring[position++ % this.#capacity];
        if (frame && (runId === undefined || frame.runId === undefined || frame.runId === runId)) return frame.text;
      }
      return null;
    };
    return { next: () => replay.shift() ?? nextLive(), close: () => void this.#listeners.delete(listener) };
  }

  /** Says that stored data has changed. `by` is the name that the client who changed it goes by. */
  announceChange(by?: string): void {
    for (const listener of this.#changeListeners) listener(by);
  }

  /** Until the returned function is called. */
  onChange(listener: (by: string | undefined) => void): () => void {
    this.#changeListeners.add(listener);
    return () => void this.#changeListeners.delete(listener);
  }

  #touch(runId: string, frames: string[]): void {
    this.#replays.delete(runId);
    this.#replays.set(runId, frames.slice(-REPLAY_FRAMES));
    const [oldest] = this.#replays.keys();
    if (this.#replays.size > REPLAY_RUNS && oldest !== undefined) this.#replays.delete(oldest);
  }
}
