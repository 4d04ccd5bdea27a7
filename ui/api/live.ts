// Frames say what has changed, and the pages then read that from the API. So a duplicate frame does no harm, and
// after `Lagged` or a reconnect reading everything again loses nothing.
import type { Frame } from '../../src/contract/events.ts';
import { createStore } from '../lib/store.ts';
import { tabName, url } from './client.ts';
import { refresh } from './queries.ts';

export const connection = createStore<'connecting' | 'live' | 'lost'>('connecting');

const PAUSE_MS = 250;
const MAX_RETRY_MS = 5000;
const changedRuns = new Set<string>();
/** Someone else has changed something. */
let hasChanges = false;
let isCatchingUp = false;

/** One round of fetches at a time, so that a busy run cannot keep cancelling its own progress. */
async function catchUp(): Promise<void> {
  if (isCatchingUp) return;
  isCatchingUp = true;
  while (changedRuns.size > 0 || hasChanges) {
    const paths = [...changedRuns].flatMap((id) => [url`/runs/${id}`, url`/runs/${id}/events.jsonl`]);
    const concerns = hasChanges ? (path: string) => !path.endsWith('/source') : (path: string) => paths.includes(path);
    changedRuns.clear();
    hasChanges = false;
    await refresh(concerns);
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
  isCatchingUp = false;
}

function refreshRuns(): Promise<void> {
  return refresh((path) => /^\/(runs|overview)\b/.test(path));
}

function onFrame(frame: Frame): void {
  if (frame.kind === 'Lagged') return void refresh();
  if (frame.kind === 'Changed') {
    hasChanges = true;
    return void catchUp();
  }
  if (frame.kind !== 'Run' || frame.data.kind === 'Heartbeat') return;
  if (frame.data.kind === 'RunFinished') return void refresh();
  if (frame.data.kind === 'RunStarted') return void refreshRuns();
  changedRuns.add(frame.data.run_id);
  void catchUp();
}

/** Follows the daemon's events until the returned function is called. */
export function followEvents(token: string): () => void {
  let socket: WebSocket;
  let timer: number | undefined;
  let failures = 0;
  const connect = (): void => {
    socket = new WebSocket(
      location.origin.replace(/^http/, 'ws') + url`/api/v1/events?token=${token}&changes=${tabName}`,
    );
    socket.onmessage = ({ data }) => onFrame(JSON.parse(data));
    socket.onopen = () => {
      if (failures > 0) void refresh();
      else void refreshRuns();
      failures = 0;
      connection.set('live');
    };
    socket.onclose = () => {
      connection.set('lost');
      timer = setTimeout(connect, Math.min(PAUSE_MS * 2 ** failures++, MAX_RETRY_MS));
    };
  };
  connect();
  return () => {
    clearTimeout(timer);
    socket.onclose = null;
    socket.close();
    connection.set('connecting');
  };
}
