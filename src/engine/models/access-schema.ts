// The `access` section of a model: how a library says who calls, and how it turns callers away. See docs/access.md.
import { z } from 'zod';

export const accessMeanings = [
  'caller',
  'session',
  'credential',
  'request',
  'path',
  'endpoint',
  'method',
  'onward',
  'signs_in',
  'public',
  'signed_in',
  'signed_in_to_write',
  'privileged',
  'expression',
  'tests',
  'asks',
  'demands',
  'demands_login',
  'refuses',
  'refuses_if',
  'refuses_unless',
  'depends',
  'combines',
  'supplies',
  'sets_metadata',
  'reads_metadata',
] as const;

export type AccessMeaning = (typeof accessMeanings)[number];

export const accessSchema = z.strictObject({
  /** Each is the end of a dotted name. `request.` and `this.` stand for the request and for the handler's object. */
  names: z.partialRecord(z.enum(accessMeanings), z.array(z.string())).default({}),
  /** The methods that a framework runs on a class that is given as a guard. */
  hooks: z.array(z.string()).default([]),
  /** The methods of a handler's own class that run before it. */
  before: z.array(z.string()).default([]),
  /** Options of a route, and fields of its class, that hold guards. */
  options: z.array(z.string()).default([]),
  /** Middleware that a framework knows by a text, with the dotted name that each stands for. */
  aliases: z.record(z.string(), z.string()).default({}),
  /** A failure is a result, and not an exception. */
  returnsErrors: z.literal(true).optional(),
});

export type AccessSpec = z.output<typeof accessSchema>;
