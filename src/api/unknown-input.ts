// A route that changes things refuses what it does not know: an option that is misspelt and dropped, such as a dry run,
// would do the opposite of what was asked.
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { ServiceError } from '../contract/errors.ts';
import { nearest } from '../platform/nearest.ts';

const MAX_NAME_SHOWN = 100;

interface Unknown {
  /** Of the object that holds it, ending in a dot unless empty. */
  path: string;
  name: string;
  known: string[];
}

function unwrapped(schema: unknown): unknown {
  if (schema instanceof z.ZodPipe) return unwrapped(schema.in);
  const wraps = [z.ZodOptional, z.ZodNullable, z.ZodDefault, z.ZodPrefault].some((type) => schema instanceof type);
  return wraps ? unwrapped((schema as z.ZodOptional).unwrap()) : schema;
}

function namesIn(schema: unknown): string[] {
  const inner = unwrapped(schema);
  return inner instanceof z.ZodObject ? Object.keys(inner.shape) : [];
}

function* unknownIn(schema: unknown, value: unknown, path = ''): Generator<Unknown> {
  const inner = unwrapped(schema);
  if (typeof value !== 'object' || value === null || value instanceof Uint8Array) return;
  if (Array.isArray(value)) {
    if (inner instanceof z.ZodArray)
      for (const [index, item] of value.entries()) yield* unknownIn(inner.element, item, `${path}${index}.`);
  } else if (inner instanceof z.ZodObject && !(inner.def.catchall instanceof z.ZodUnknown)) {
    for (const [name, member] of Object.entries(value)) {
      if (Object.hasOwn(inner.shape, name)) yield* unknownIn(inner.shape[name], member, `${path}${name}.`);
      else yield { path, name, known: namesIn(inner) };
    }
  }
}

function refusal({ path, name, known }: Unknown, kind: string, otherKind: string, otherNames: string[]): ServiceError {
  const others = path === '' ? otherNames : [];
  const meant = nearest(name, [...known, ...others]);
  const advice =
    meant === undefined
      ? 'This route takes none.'
      : `Did you mean ${known.includes(meant) ? '' : `the ${otherKind} `}"${path}${meant}"?`;
  return new ServiceError('bad_request', `${path}${name.slice(0, MAX_NAME_SHOWN)}: unknown ${kind}. ${advice}`);
}

export function refuseUnknownInput({ method, routeOptions, query, body, is404 }: FastifyRequest): void {
  if (is404 || ['GET', 'HEAD'].includes(method) || routeOptions.config.ignoresUnknown) return;
  const { querystring = z.object({}), body: fields = z.object({}) } = routeOptions.schema ?? {};
  const { token, ...parameters } = query as Record<string, unknown>;
  const [parameter] = unknownIn(querystring, parameters);
  if (parameter) throw refusal(parameter, 'query parameter', 'body field', namesIn(fields));
  const [field] = unknownIn(fields, body);
  if (field) throw refusal(field, 'field', 'query parameter', namesIn(querystring));
}
