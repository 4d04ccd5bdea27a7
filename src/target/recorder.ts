// A proxy on loopback in front of one app. It sends nothing of its own, and passes nothing on to any other origin.
import type { LookupAddress } from 'node:dns';
import { once } from 'node:events';
import {
  type ClientRequest,
  createServer,
  type IncomingMessage,
  request as plainRequest,
  type ServerResponse,
} from 'node:http';
import { request as tlsRequest } from 'node:https';
import type { AddressInfo } from 'node:net';
import { type Duplex, pipeline, type Readable } from 'node:stream';
import { codeOf, messageOf } from '../platform/errors.ts';
import type { Recording } from './recording.ts';

const MAX_KEPT_BYTES = 1_000_000;
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/;

export interface Recorder {
  url: string;
  close(): Promise<void>;
}

/** Gives what has passed through the stream, or nothing if that was more than is kept. */
function tap(stream: Readable): () => Buffer {
  const chunks: Buffer[] = [];
  let size = 0;
  stream.on('data', (chunk: Buffer) => {
    size += chunk.length;
    if (size <= MAX_KEPT_BYTES) chunks.push(chunk);
  });
  return () => Buffer.concat(size <= MAX_KEPT_BYTES ? chunks : []);
}

/** `addresses` are the target's, as the scope check saw them. */
export async function startRecorder(
  target: URL,
  addresses: LookupAddress[],
  port: number,
  recording: Recording,
): Promise<Recorder> {
  /** Undefined for another origin, and for a page whose own name was pointed at loopback. */
  const addressOf = ({ url = '', headers }: IncomingMessage): URL | undefined => {
    const whole = url.startsWith('/') && OWN_HOST.test(headers.host ?? '') ? target.origin + url : url;
    return URL.canParse(whole) && new URL(whole).origin === target.origin ? new URL(whole) : undefined;
  };
  const forward = (incoming: IncomingMessage, url: URL): ClientRequest => {
    const headers = { ...incoming.headers, host: target.host, 'accept-encoding': 'identity' };
    const own = `http://${incoming.headers.host}`;
    for (const name of ['origin', 'referer'] as const)
      if (`${headers[name]}/`.startsWith(`${own}/`)) headers[name] = headers[name]?.replace(own, target.origin);
    return (url.protocol === 'https:' ? tlsRequest : plainRequest)(url, {
      method: incoming.method,
      headers,
      agent: false,
      lookup: (_host, options, found) =>
        options.all ? found(null, addresses) : found(null, addresses[0]?.address ?? '', addresses[0]?.family),
    });
  };
  const adding = new Set<Promise<void>>();
  const pass = (incoming: IncomingMessage, outgoing: ServerResponse): void => {
    const url = addressOf(incoming);
    if (!url) return void outgoing.writeHead(403).end(`This recorder passes requests on to ${target.origin} alone.\n`);
    const body = tap(incoming);
    const sent = forward(incoming, url).on('response', (answer) => {
      const { statusCode: status = 502, headers } = answer;
      const setCookies = headers['set-cookie'] ?? [];
      if (incoming.url?.startsWith('/')) {
        if (`${headers.location}/`.startsWith(`${target.origin}/`))
          headers.location = headers.location?.replace(target.origin, `http://${incoming.headers.host}`);
        headers['set-cookie'] = setCookies.map((line) => line.replace(/;\s*domain=[^;]*/i, ''));
      }
      const reply = /json/.test(headers['content-type'] ?? '') ? tap(answer) : () => '';
      answer.on('end', () => {
        const { method = 'GET', headers } = incoming;
        const added = recording.add({ method, url, headers, body: body(), status, setCookies, reply: `${reply()}` });
        adding.add(added);
        void added.finally(() => adding.delete(added));
      });
      pipeline(answer, outgoing.writeHead(status, headers), () => {});
    });
    sent.on('error', (error) => {
      if (!outgoing.headersSent)
        outgoing.writeHead(502).end(`The app gave no answer (${codeOf(error) ?? messageOf(error)}).\n`);
    });
    outgoing.on('close', () => sent.destroy());
    incoming.pipe(sent);
  };
  const sockets = new Set<Duplex>();
  /** A WebSocket is passed on, and not recorded. */
  const upgrade = (incoming: IncomingMessage, socket: Duplex): void => {
    const url = addressOf(incoming);
    const drop = (): unknown => socket.destroy();
    if (!url) return void drop();
    sockets.add(socket.on('error', drop).on('close', () => sockets.delete(socket)));
    forward(incoming, url)
      .on('upgrade', ({ headers }, upstream, head) => {
        const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
        socket.write(Buffer.concat([Buffer.from(`HTTP/1.1 101 Switching Protocols\r\n${lines.join('')}\r\n`), head]));
        pipeline(socket, upstream, socket, () => {});
      })
      .on('response', drop)
      .on('error', drop)
      .end();
  };
  const server = createServer(pass).on('upgrade', upgrade);
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      server.close().closeAllConnections();
      for (const socket of sockets) socket.destroy();
      await Promise.all(adding);
    },
  };
}
