import type { ErrorEnvelope } from '../../src/contract/errors.ts';
import { savedStore } from '../lib/store.ts';

/** Local storage and not a cookie: a cookie would also go to every other port of this host, the app under test too. */
export const token = savedStore('assayer.token');

/** The daemon tells this tab of every change but those made under this name. */
export const tabName = Math.random().toString(36).slice(2);

export class ApiError extends Error {
  /** 0 when the daemon did not answer. */
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export interface RequestOptions {
  method?: 'GET' | 'POST' | 'PATCH' | 'DELETE';
  /** Sent as JSON, unless it is a file. */
  body?: unknown;
  signal?: AbortSignal;
  bearer?: string | null;
}

/** Throws `ApiError` with the daemon's own message. A refused token signs the browser out. */
export async function request(path: string, options: RequestOptions = {}): Promise<Response> {
  const { method, body, signal, bearer = token.get() } = options;
  const isFile = body instanceof Blob;
  const headers = {
    'content-type': isFile ? 'application/octet-stream' : 'application/json',
    'x-assayer-client': tabName,
    ...(bearer && { authorization: `Bearer ${bearer}` }),
  };
  const response = await fetch(`/api/v1${path}`, {
    method,
    headers,
    signal,
    body: isFile ? body : JSON.stringify(body),
  }).catch(() => {
    signal?.throwIfAborted();
    throw new ApiError(0, 'The daemon did not answer. Check that “assayer serve” is still running.');
  });
  if (response.ok) return response;
  if (response.status === 401 && bearer && bearer === token.get()) token.set(null);
  const envelope: Partial<ErrorEnvelope> | null = await response.json().catch(() => null);
  throw new ApiError(response.status, envelope?.error?.message ?? `The request failed with status ${response.status}.`);
}

export async function call<Reply>(path: string, options?: RequestOptions): Promise<Reply> {
  return (await request(path, options)).json();
}

export function post<Reply>(path: string, body?: unknown): Promise<Reply> {
  return call(path, { method: 'POST', body });
}

/** A path whose inserted values stay within their segment, whatever the address bar held. */
export function url(parts: TemplateStringsArray, ...values: string[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

/** Fetched and then saved, so that the token never stands in an address or the download history. */
export async function download(path: string, name: string): Promise<void> {
  const bytes = await (await request(path)).arrayBuffer();
  const href = URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
