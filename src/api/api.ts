import type {
  FastifyBaseLogger,
  FastifyInstance,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import type { App } from '../app/app.ts';

export type Api = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;

/** One resource's routes, under their full paths. Each resource has its own scope for hooks and body parsers. */
export type Routes = (api: Api, app: App) => void | Promise<void>;

declare module 'fastify' {
  interface FastifyContextConfig {
    /**
     * By default a route needs the token and a trusted `Host` and `Origin`.
     * `public` waives the token. `signed` waives all three, for a route that checks a signature itself.
     */
    access?: 'public' | 'signed';
    /** For a route that changes nothing, or whose sender is not ours. Others refuse unknown fields and parameters. */
    ignoresUnknown?: true;
    /** For a POST that only looks, so that clients are not told to fetch again. */
    changesNothing?: true;
  }
  interface FastifyRequest {
    /** A JSON body as it was sent. */
    bodyText: string;
  }
}
