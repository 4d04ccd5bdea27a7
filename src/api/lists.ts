// Lists are read and written in small steps, so that a whole array of any length neither fills memory nor holds
// the event loop. Their items skip the reply schema, and so must already have its shape.
import { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import type { FastifyReply } from 'fastify';
import type { Page, PageQuery } from '../contract/common.ts';

const STEP = 200;
const JSON_TYPE = 'application/json; charset=utf-8';

type ReadPage = (page: PageQuery) => Promise<Page<unknown>>;

function nextLink(url: string, cursor: string): string {
  const { pathname, searchParams } = new URL(url, 'http://daemon');
  searchParams.delete('token');
  searchParams.set('cursor', cursor);
  return `<${pathname}?${searchParams}>; rel="next"`;
}

function elementsOf(items: unknown[]): string {
  return JSON.stringify(items).slice(1, -1);
}

/**
 * Answers with a whole list, or with one page and a `Link` header when `limit` is given.
 * With `around`, the list is the `items` field of that object. Return the result from the handler.
 */
export async function sendList(reply: FastifyReply, query: PageQuery, read: ReadPage, around?: object): Promise<never> {
  const [open, close] = around ? [JSON.stringify({ ...around, items: [] }).slice(0, -2), ']}'] : ['[', ']'];
  let room = query.limit ?? Number.POSITIVE_INFINITY;
  let cursor = query.cursor;
  const step = async (): Promise<string> => {
    const page = await read({ limit: Math.min(STEP, room), cursor });
    room -= page.items.length;
    cursor = page.nextCursor ?? undefined;
    return elementsOf(page.items);
  };
  const first = await step();
  async function* rest(): AsyncGenerator<string> {
    yield open + first;
    while (cursor && room > 0) {
      const elements = await step();
      if (elements) yield `,${elements}`;
    }
    yield close;
  }
  reply.type(JSON_TYPE);
  if (cursor && query.limit === undefined) return reply.send(Readable.from(rest(), { objectMode: false })) as never;
  let body = '';
  for await (const part of rest()) body += part;
  if (cursor) reply.header('link', nextLink(reply.request.url, cursor));
  return reply.send(body) as never;
}

async function* streamedArray(steps: AsyncIterable<unknown[]>): AsyncGenerator<string> {
  let before = '[';
  for await (const items of steps) {
    if (items.length === 0) continue;
    yield before + elementsOf(items);
    before = ',';
  }
  yield before === '[' ? '[]' : ']';
}

/** Writes the arrays in the top `depth` levels piece by piece. An async iterable of arrays is written as one array. */
async function* piecesOf(value: unknown, depth: number): AsyncGenerator<string> {
  if (depth === 0 || value === null || typeof value !== 'object') yield JSON.stringify(value);
  else if (Symbol.asyncIterator in value) yield* streamedArray(value as AsyncIterable<unknown[]>);
  else if (Array.isArray(value) && value.length > STEP) {
    for (let start = 0; start < value.length; start += STEP) {
      yield (start === 0 ? '[' : ',') + elementsOf(value.slice(start, start + STEP));
      await setImmediate();
    }
    yield ']';
  } else {
    const isArray = Array.isArray(value);
    const entries = Object.entries(value).filter(([, item]) => item !== undefined);
    yield isArray ? '[' : '{';
    for (const [index, [key, item]] of entries.entries()) {
      yield (index === 0 ? '' : ',') + (isArray ? '' : `${JSON.stringify(key)}:`);
      yield* piecesOf(item, depth - 1);
    }
    yield isArray ? ']' : '}';
  }
}

/** Answers with a document that may hold long arrays. Return the result from the handler. */
export function sendDocument(reply: FastifyReply, document: object, depth = 2, type = JSON_TYPE): never {
  return reply.type(type).send(Readable.from(piecesOf(document, depth), { objectMode: false })) as never;
}
