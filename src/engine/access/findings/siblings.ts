// What the findings share: how a route is named, and how its siblings are shown.

import type { Hit } from '../../checks/context.ts';
import { anyWord, wordIn, wordsOf } from '../../checks/words.ts';
import type { Route } from '../../routes/route.ts';
import type { Place } from '../run/outcomes.ts';

const MAX_SHOWN = 3;
const OPEN_BY_NATURE = anyWord(
  'log_?in|log_?out|sign_?in|sign_?up|sign_?out|register|registration|forgot|forget|reset|recover|verify|confirm|activate|' +
    'callback|webhook|hook|health|ping|public|oauth|auth|token|sso|saml|captcha|contact|subscribe|unsubscribe|setup|install|invite|' +
    'anonymous|share|otp|session|authenticate|refresh',
);

export const wordsFor = ({ path, handler }: Route): string => wordsOf(`${path} ${handler.body.info.name}`);
/** A word such as `login`, which suggests that a route is open on purpose. */
export const openWordOf = (route: Route): string | undefined => wordIn(wordsFor(route), OPEN_BY_NATURE);

export const nameOf = ({ method, path }: Route): string => `${method} ${path}`;

/** The first few routes that keep a rule, each with the place where it does. */
export const beside = (
  siblings: [Route, Place & { path?: string | undefined }][],
  does: string,
): NonNullable<Hit['beside']> =>
  siblings
    .slice(0, MAX_SHOWN)
    .map(([route, { fn, span, path }]) => ({ path: path ?? fn.file.path, span, message: `${nameOf(route)} ${does}` }));
