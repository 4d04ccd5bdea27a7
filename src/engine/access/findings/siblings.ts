import type { Hit } from '../../checks/context.ts';
import type { Route } from '../../routes/route.ts';
import type { Place } from '../run/outcomes.ts';

const MAX_SHOWN = 3;

export const nameOf = ({ method, path }: Route): string => `${method} ${path}`;

/** The first few routes that keep a rule, each with the place where it does. */
export const beside = (
  siblings: [Route, Place & { path?: string | undefined }][],
  does: string,
): NonNullable<Hit['beside']> =>
  siblings
    .slice(0, MAX_SHOWN)
    .map(([route, { fn, span, path }]) => ({ path: path ?? fn.file.path, span, message: `${nameOf(route)} ${does}` }));
