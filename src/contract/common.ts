import { z } from 'zod';

/** Epoch milliseconds. */
export const Timestamp = z.number().int();
export const Count = z.number().int().nonnegative();

/** Text that a user typed. NUL is refused because no database keeps it. */
export function userText(maxLength: number): z.ZodString {
  return z
    .string()
    .max(maxLength)
    .refine((text) => !text.includes('\0'), 'must not contain a NUL character');
}

export const IdParams = z.object({ id: z.string() });

export const StatusReply = z.object({ ok: z.boolean(), message: z.string() });
export type StatusReply = z.infer<typeof StatusReply>;

export const Health = z.object({ status: z.string(), version: z.string() });

export const MAX_PAGE_SIZE = 10_000;

/** Lists are whole by default; with `limit`, a `Link: rel="next"` header carries the cursor of the next page. */
export const PageQuery = z.object({
  limit: z.coerce.number().int().min(1).max(MAX_PAGE_SIZE).optional(),
  cursor: z.string().min(1).max(8192).optional(),
});
export type PageQuery = z.infer<typeof PageQuery>;

export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}
