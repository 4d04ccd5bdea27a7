// The access map: who gets into a route by its source, and which records it touches.
import { z } from 'zod';

export const AccessLevel = z.enum(['public', 'signed_in', 'privileged', 'unknown']);

const place = { path: z.string(), line: z.number().int() };

export const RouteAccess = z
  .object({
    level: AccessLevel,
    guards: z.array(
      z.object({
        name: z.string(),
        needs: z.enum(['signed_in', 'privileged']),
        role: z.string().nullable().describe('The role or permission, where it is a constant.'),
        ...place,
      }),
    ),
    records: z.array(
      z.object({
        name: z.string(),
        action: z.enum(['reads', 'writes']),
        picked_by: z.array(z.string()).describe("The request's parameters that choose it."),
        tied_by: z.enum(['query', 'test']).nullable().describe('What ties it to the caller.'),
        ...place,
      }),
    ),
    tested: z.array(z.string()).describe('The parameters whose record is tested against the caller. `*` is any.'),
    unknown_cause: z.enum(['unseen', 'may_apply', 'elsewhere', 'limit']).optional(),
    unknown_because: z.string().optional(),
    public_because: z.string().optional().describe("The reason that the repo's settings give for its being public."),
  })
  .meta({ id: 'RouteAccess' });

export type AccessLevel = z.infer<typeof AccessLevel>;
export type RouteAccess = z.infer<typeof RouteAccess>;
