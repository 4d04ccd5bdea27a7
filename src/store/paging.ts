// Keyset paging: a cursor holds the sort key of the last row given, so a page costs the same however deep it lies.
import { type SelectQueryBuilder, sql } from 'kysely';
import type { Page, PageQuery } from '../contract/common.ts';
import { ServiceError } from '../contract/errors.ts';

/** The sort key, which must be unique. Each column is selected under the name that follows its table's. */
export type SortKey = Record<string, 'string' | 'number'>;

export function decodeCursor(cursor: string, key: SortKey): unknown[] {
  const types = Object.values(key);
  try {
    const values: unknown[] = JSON.parse(Buffer.from(cursor, 'base64url').toString());
    if (values.map((value) => typeof value).join() === types.join()) return values;
  } catch {
    // Refused below.
  }
  throw new ServiceError('bad_request', 'cursor: not one that this list gave.');
}

export async function readPage<Database, Table extends keyof Database, Row extends object>(
  query: SelectQueryBuilder<Database, Table, Row>,
  { limit, cursor }: PageQuery,
  key: SortKey,
  direction: 'asc' | 'desc' = 'asc',
): Promise<Page<Row>> {
  const references = Object.keys(key).map((column) => sql.ref(column));
  let paged = references.reduce((ordered, reference) => ordered.orderBy(reference, direction), query);
  if (cursor !== undefined) {
    const after = sql.raw(direction === 'asc' ? '>' : '<');
    paged = paged.where(sql<boolean>`(${sql.join(references)}) ${after} (${sql.join(decodeCursor(cursor, key))})`);
  }
  if (limit !== undefined) paged = paged.limit(limit + 1);
  return pageOf((await paged.execute()) as Row[], { limit }, key);
}

/** `rows` are in order, and were read with room for one more than the limit. */
export function pageOf<Row extends object>(rows: Row[], { limit }: PageQuery, key: SortKey): Page<Row> {
  if (limit === undefined || rows.length <= limit) return { items: rows, nextCursor: null };
  const last = rows[limit - 1] as Record<string, unknown>;
  const values = Object.keys(key).map((column) => last[column.slice(column.indexOf('.') + 1)]);
  return { items: rows.slice(0, limit), nextCursor: Buffer.from(JSON.stringify(values)).toString('base64url') };
}

export function mapPage<Row, Item>(page: Page<Row>, convert: (row: Row) => Item): Page<Item> {
  return { items: page.items.map(convert), nextCursor: page.nextCursor };
}

type Read<Item> = (page: PageQuery) => Promise<Page<Item>>;

/** Reads a whole list in small steps, so that the event loop turns between them. */
export async function* readInSteps<Item>(read: Read<Item>): AsyncGenerator<Item[]> {
  let cursor: string | undefined;
  do {
    const page = await read({ limit: 200, cursor });
    yield page.items;
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
}

export async function readAll<Item>(read: Read<Item>): Promise<Item[]> {
  const items: Item[] = [];
  for await (const step of readInSteps(read)) items.push(...step);
  return items;
}
