// Apart from the schemas, since the UI loads it, and their library tries an eval that the page's policy forbids.
import type { Reach } from './reach.ts';

export function reachHeadline({ routes, reached, reading_routes, reading_reached }: Reach): string {
  if (routes === 0) return 'No route was found, so nothing was tested on the running app.';
  const rest = reached < routes ? ` The other ${routes - reached} were not shown to be safe.` : '';
  return `${reached} of ${routes} routes got a valid request (${reading_reached} of the ${reading_routes} that read).${rest}`;
}
