import type { Span } from '../ir/file.ts';
import type { RouteSpec } from '../models/schema.ts';
import type { CallSite, Cls, Fn, Node } from '../resolve/entities.ts';

/** Where the code names a middleware, guard or decorator. */
export interface Mention {
  fn: Fn;
  span: Span;
  /** Its value, when it is an argument. */
  node?: Node;
}

export interface Location {
  path: string;
  span: Span;
}

export interface Route {
  method: string;
  /** A template, such as `/orders/:id`. */
  path: string;
  /** The code ends the path with a slash, whether or not `path` does. */
  isSpelledWithSlash?: boolean;
  framework: string;
  /** The function that the author wrote for this route, inside any wrappers. */
  handler: Fn;
  /** The class that is registered, or that declares the handler. */
  owner: Cls | undefined;
  /** A library answers, as a base class of `owner` if there is one, and `handler` is an empty stand-in. */
  isInherited: boolean;
  /** For a stand-in: where the route is declared. */
  standsInAt: Location | undefined;
  /** The API description that declares it. */
  describedIn?: string;
  /** Only tests serve it. */
  isTestOnly: boolean;
  /** What runs, in order: the repo's own middleware, then the handler as it is wrapped. */
  chain: Fn[];
  middleware: Mention[];
  registration?: { site: CallSite; spec: RouteSpec };
  /** Of a handler that is given every request: the path that it tests for, if any. */
  branchPath?: string | undefined;
}
