import { z } from 'zod';
import { RouteAccess } from './access.ts';
import { Count } from './common.ts';
import { ParameterLocation } from './finding.ts';

/** What a route does to stored data, its middleware included. */
export const RouteEffect = z
  .object({
    kind: z.enum(['reads', 'writes', 'unknown']),
    /** The call that writes or could not be judged. Absent where a library answers the route. */
    cause: z.object({ call: z.string(), path: z.string(), line: Count, in_middleware: z.boolean() }).optional(),
  })
  .meta({ id: 'RouteEffect' });
export type RouteEffect = z.infer<typeof RouteEffect>;

export function describeCause({ call, path, line, in_middleware }: NonNullable<RouteEffect['cause']>): string {
  return `${call} at ${path}:${line}${in_middleware ? ', in middleware' : ''}`;
}

export const RunRoute = z
  .object({
    repo: z.string(),
    method: z.string(),
    path: z.string(),
    framework: z.string(),
    handler: z.object({ path: z.string(), line: z.number().int(), symbol: z.string() }),
    middleware: z.array(z.string()),
    parameters: z.array(
      z.object({
        /** Dotted for a nested field, with `0` for a list's element. */
        name: z.string(),
        location: ParameterLocation,
        type: z.enum(['string', 'integer', 'number', 'boolean']).optional(),
        format: z.string().optional(),
        /** Literals that the code compares it with or falls back on. */
        values: z.array(z.union([z.string(), z.number(), z.boolean()])).optional(),
      }),
    ),
    /** The code ends the path with a slash that `path` leaves out. */
    trailing_slash: z.literal(true).optional(),
    writes: z.boolean(),
    /** Absent in runs of format 1. */
    effect: RouteEffect.optional(),
    /** Of a route that takes any method, where a GET does less. */
    effect_of_get: RouteEffect.optional(),
    /** Absent in runs from before the access map. */
    access: RouteAccess.optional(),
  })
  .meta({ id: 'RunRoute' });
export type RunRoute = z.infer<typeof RunRoute>;

export const RunFile = z
  .object({
    repo: z.string(),
    path: z.string(),
    language: z.string().nullable(),
    status: z.enum(['analysed', 'partial', 'skipped']),
    reason: z.object({ code: z.string(), message: z.string() }).nullable(),
    sha256: z.string().nullable(),
    lines: Count,
  })
  .meta({ id: 'RunFile' });
export type RunFile = z.infer<typeof RunFile>;

const FileCounts = z.array(z.object({ what: z.string(), files: Count }));

/** What a scan did and did not read. */
export const Reading = z
  .object({
    /** Only `whole` can be clean. Ignored, third-party and generated files do not make it `part`. */
    extent: z.enum(['whole', 'part', 'nothing']),
    /** All of this in sentences. */
    statement: z.string(),
    /** By language. It includes the files that `partly_read` counts. */
    read: FileCounts,
    partly_read: Count,
    /** Test files, in which flows are not followed. */
    secrets_only: Count,
    /** By language, with the cause unless it is the language itself. */
    not_read: FileCounts,
    /** Checks that could not run. */
    unchecked: z.array(z.string()),
  })
  .meta({ id: 'Reading' });
export type Reading = z.infer<typeof Reading>;

/** Whether live requests tested a route as one role. */
export const RouteCoverage = z
  .object({
    /** Null for a route that was found only on the running app. */
    repo: z.string().nullable(),
    method: z.string(),
    path: z.string(),
    /** Null when no role tried it. */
    role: z.string().nullable(),
    status: z.enum(['tested', 'skipped']),
    reason: z.string().nullable(),
    /** Whether the route served this role or turned it away; null when no reply showed either. */
    access: z.enum(['allowed', 'denied']).nullable(),
    /** What the content of a reply showed. Null where `access` rests on statuses alone. */
    access_evidence: z.string().nullable(),
  })
  .meta({ id: 'RouteCoverage' });
export type RouteCoverage = z.infer<typeof RouteCoverage>;

export const Coverage = z.object({
  run_id: z.string(),
  /** Repos with no result in this run, so that none of their files is listed. */
  unscanned_repos: z.array(z.object({ repo: z.string(), reason: z.string() })),
  files: z.array(RunFile),
  routes: z.array(RouteCoverage),
});
export type Coverage = z.infer<typeof Coverage>;
