import { z } from 'zod';
import { Count } from './common.ts';

export const ReachCause = z.enum([
  'mode',
  'unknown_effect',
  'login',
  'values',
  'not_served',
  'app_error',
  'no_own_object',
  'withheld',
  'excluded',
  'cap',
  'no_answer',
  'dry_run',
]);
export type ReachCause = z.infer<typeof ReachCause>;

/** How many routes accepted a request of the run. Nothing is known of the others. */
export const Reach = z
  .object({
    routes: Count,
    reached: Count,
    /** The same for the routes that are meant for reading, by their method and name. */
    reading_routes: Count,
    reading_reached: Count,
    /** The other routes by cause, the commonest first. */
    missed: z.array(
      z.object({
        cause: ReachCause,
        /** What would let a run reach them. */
        advice: z.string(),
        /** `status` is the app's answer, or null when nothing was sent. */
        routes: z.array(z.object({ method: z.string(), path: z.string(), status: z.number().int().nullable() })),
      }),
    ),
  })
  .meta({ id: 'Reach' });
export type Reach = z.infer<typeof Reach>;

const SHOWN_ROUTES = 3;

export function describeMissed({ advice, routes }: Reach['missed'][number], shown = SHOWN_ROUTES): string {
  const names = routes
    .slice(0, shown)
    .map(({ method, path, status }) => `${method} ${path}${status ? ` (${status})` : ''}`);
  const more = routes.length > shown ? ` and ${routes.length - shown} more` : '';
  return `${routes.length} ${routes.length === 1 ? 'route' : 'routes'}: ${advice} ${names.join(', ')}${more}.`;
}
