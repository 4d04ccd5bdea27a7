import type { Socket } from 'node:net';
import type { WebSocket } from '@fastify/websocket';
import { z } from 'zod';
import type { App } from '../app/app.ts';
import { ServiceError } from '../contract/errors.ts';
import type { Frame } from '../contract/events.ts';
import type { Api } from './api.ts';
import { Turns } from './turns.ts';

/** Past this many unsent bytes a socket gets nothing more, and falls behind on the bus instead. */
const MAX_UNSENT_BYTES = 64 * 1024;
const GOODBYE_MS = 1000;

/** A write to each of many sockets would hold the event loop. Frames that gather meanwhile leave in one write. */
const writes = new Turns(8);

const EventsQuery = z.object({
  run_id: z.string().optional(),
  /** Asks for `Changed` frames, but for the changes of requests that give this name in `X-Assayer-Client`. */
  changes: z.string().optional(),
});
type EventsQuery = z.infer<typeof EventsQuery>;

function stream(app: App, socket: WebSocket, wire: Socket, { run_id: runId, changes }: EventsQuery): void {
  let hasChanges = false;
  const hasRoom = (): boolean => socket.readyState === socket.OPEN && socket.bufferedAmount < MAX_UNSENT_BYTES;
  const pump = (): void => {
    wire.cork();
    while (hasRoom()) {
      const frame = hasChanges ? JSON.stringify({ kind: 'Changed' } satisfies Frame) : subscription.next();
      hasChanges = false;
      if (frame === null) break;
      socket.send(frame, pump);
    }
    wire.uncork();
  };
  const subscription = app.bus.subscribe(runId, (isUrgent) => (isUrgent ? pump() : writes.add(pump)));
  socket.on('close', subscription.close);
  if (changes !== undefined) {
    const noteChange = (by: string | undefined): void => {
      hasChanges ||= by !== changes;
      writes.add(pump);
    };
    socket.on('close', app.bus.onChange(noteChange));
  }
  socket.on('ping', (data: Buffer) => hasRoom() && socket.pong(data, false, pump));
  socket.on('message', (data: Buffer, isBinary: boolean) => {
    const text = isBinary || data.length > 16 ? '' : data.toString().trim();
    pump();
    if (text === 'ping' && hasRoom()) socket.send('pong', pump);
    if (text === 'close') socket.close(1000);
  });
  pump();
}

/** A client that has stopped reading never answers the closing handshake. */
export async function closeSockets(sockets: Iterable<WebSocket>): Promise<void> {
  writes.run();
  const goodbyes = [...sockets].map(async (socket) => {
    const timer = setTimeout(() => socket.terminate(), GOODBYE_MS);
    await new Promise((resolve) => socket.once('close', resolve).close(1001, 'The daemon is shutting down.'));
    clearTimeout(timer);
  });
  await Promise.all(goodbyes);
}

export function eventRoutes(api: Api, app: App): void {
  api.route({
    method: 'GET',
    url: '/api/v1/events',
    schema: { summary: 'The event stream (WebSocket)', querystring: EventsQuery },
    handler: async () => {
      throw new ServiceError('bad_request', 'This route is a WebSocket: connect with an Upgrade request.');
    },
    wsHandler: (socket, request) => stream(app, socket, request.socket, request.query as EventsQuery),
  });
}
