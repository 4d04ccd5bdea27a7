// An isolated command has no network. A granted port is a unix socket, bound into the sandbox, that leads to one
// address; sandbox-ports.entry.ts turns it back into a loopback port inside.
import { once } from 'node:events';
import { connect, createServer, type ListenOptions, type NetConnectOpts, type Socket } from 'node:net';

/** Inside the sandbox, `host:port` answers at `localhost:port`. */
export interface PortGrant {
  host: string;
  port: number;
}

/** Forwards every connection to one address, until the returned function is called. */
export async function relay(from: ListenOptions, to: NetConnectOpts): Promise<() => void> {
  const open = new Set<Socket>();
  const server = createServer({ allowHalfOpen: true }, (client) => {
    const upstream = connect({ ...to, allowHalfOpen: true });
    for (const [socket, peer] of [
      [client, upstream],
      [upstream, client],
    ] as const) {
      open.add(socket);
      socket.pipe(peer);
      socket.on('error', () => peer.destroy()).on('close', () => open.delete(socket));
    }
  });
  await once(server.listen(from), 'listening');
  return () => {
    server.close();
    for (const socket of open) socket.destroy();
  };
}
