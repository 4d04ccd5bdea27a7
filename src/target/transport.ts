// One HTTP exchange with addresses that the gate has checked. Nothing but the gate may call this.
import type { LookupAddress } from 'node:dns';
import { type IncomingMessage, request as plainRequest } from 'node:http';
import { request as tlsRequest } from 'node:https';
import { pipeline } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { constants, createGunzip } from 'node:zlib';
import type { Limits } from '../contract/profile.ts';
import { codeOf, messageOf } from '../platform/errors.ts';
import { graphqlFailure } from '../platform/graphql-http.ts';
import { decodeText } from '../platform/text.ts';
import { TargetFault } from './errors.ts';

export interface TargetRequest {
  method: string;
  url: string;
  /** Names are in lower case. */
  headers?: Record<string, string>;
  body?: string | Uint8Array;
}

export interface Reply {
  /** As it was sent, credentials included. */
  request: TargetRequest;
  status: number;
  headers: Record<string, string>;
  setCookies: string[];
  bytes: Buffer;
  text: string;
  elapsedMs: number;
}

export class OversizedReply extends TargetFault {}

const EVEN_IF_EMPTY = { finishFlush: constants.Z_SYNC_FLUSH };

/** The limit counts unpacked bytes. */
async function* bounded(message: IncomingMessage, maxBytes: number): AsyncGenerator<Buffer> {
  const body =
    message.headers['content-encoding'] === 'gzip' ? pipeline(message, createGunzip(EVEN_IF_EMPTY), () => {}) : message;
  let size = 0;
  for await (const chunk of body as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > maxBytes) throw new OversizedReply(`The reply went past the limit of ${maxBytes} bytes.`);
    yield chunk;
  }
}

export async function exchange(
  request: TargetRequest,
  addresses: LookupAddress[],
  limits: Limits,
  cancelled: AbortSignal,
): Promise<Reply> {
  const started = performance.now();
  const url = new URL(request.url);
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  const timer = setTimeout(abort, limits.timeout_ms);
  cancelled.addEventListener('abort', abort);
  try {
    const message = await new Promise<IncomingMessage>((resolve, reject) => {
      const length = request.body === undefined ? {} : { 'content-length': Buffer.byteLength(request.body) };
      // Apps are tested with browsers, which all take gzip. A part of a packed file could not be unpacked.
      const packed = request.headers?.range ? {} : { 'accept-encoding': 'gzip' };
      (url.protocol === 'https:' ? tlsRequest : plainRequest)(url, {
        method: request.method,
        headers: { 'user-agent': 'Assayer', accept: '*/*', ...packed, ...request.headers, ...length },
        // A connection of its own: a pooled one that the app has just closed would look like a crash.
        agent: false,
        signal: stop.signal,
        lookup: (_host, options, found) =>
          options.all ? found(null, addresses) : found(null, addresses[0]?.address ?? '', addresses[0]?.family),
      })
        .on('response', resolve)
        .on('error', reject)
        .on('close', () => reject(new Error('the connection closed')))
        .end(request.body);
    });
    const bytes = await buffer(bounded(message, limits.max_response_bytes));
    const { 'set-cookie': setCookies = [], ...others } = message.headers;
    if (others['content-encoding'] === 'gzip') delete others['content-encoding'];
    return {
      request,
      status: message.statusCode ?? 0,
      headers: Object.fromEntries(Object.entries(others).map(([name, value]) => [name, String(value)])),
      setCookies,
      bytes,
      text: decodeText(bytes),
      elapsedMs: Math.round(performance.now() - started),
    };
  } catch (error) {
    cancelled.throwIfAborted();
    if (error instanceof TargetFault) throw error;
    if (stop.signal.aborted) throw new TargetFault(`The target gave no whole reply within ${limits.timeout_ms} ms.`);
    throw new TargetFault(`The connection to ${url.origin} failed (${codeOf(error) ?? messageOf(error)}).`);
  } finally {
    clearTimeout(timer);
    cancelled.removeEventListener('abort', abort);
  }
}

export function isSuccess(reply: Reply): boolean {
  return reply.status >= 200 && reply.status < 300 && graphqlFailure(reply) === undefined;
}

export function isHtml(reply: Reply): boolean {
  const type = reply.headers['content-type'];
  return type === undefined ? /^\s*</.test(reply.text) : /^(text\/html|application\/xhtml)/i.test(type);
}

/** Where a redirect leads; null for any other reply. */
export function redirectOf(reply: Reply): URL | null {
  const { location } = reply.headers;
  if (reply.status < 300 || reply.status >= 400 || location === undefined) return null;
  return URL.canParse(location, reply.request.url) ? new URL(location, reply.request.url) : null;
}

/** The reply asks for a login. */
export function wantsLogin(reply: Reply): boolean {
  return reply.status === 401 || /(log|sign)[-_]?(in|on)\b/i.test(redirectOf(reply)?.pathname ?? '');
}

export function jsonOf(reply: Reply): unknown {
  try {
    return JSON.parse(reply.text);
  } catch {
    return undefined;
  }
}
