// Where a handler's own declaration names what runs before it.
import type { Cls, Fn } from '../resolve/entities.ts';
import type { Mention } from './route.ts';

/** Decorators, and the dependencies that a framework runs to fill parameters. */
export function declaredMentions(handler: Fn, owner: Cls | undefined): Mention[] {
  const decorators = [...(owner?.annotations ?? []), ...handler.annotations]
    .filter(({ effects }) => !effects.some(({ route, prefix }) => route || prefix))
    .map(({ fn, span }) => ({ fn, span }));
  const dependencies = handler.body.info.parameters
    .flatMap(({ annotations }) => annotations.flatMap((value) => handler.parent?.sites.get(value) ?? []))
    .filter(({ effects }) => effects.some(({ injected, flows }) => injected && flows))
    .flatMap(({ fn, args }) => args.slice(0, 1).map(({ node }) => ({ fn, span: fn.body.span(node - fn.base) })));
  return [...decorators, ...dependencies];
}
