import { z } from 'zod';
import { Count, PageQuery, Timestamp, userText } from './common.ts';

/** As in finding.ts, which imports this file. */
const Severity = z.enum(['Low', 'Medium', 'High', 'Critical']);

export const Ecosystem = z.enum(['npm', 'PyPI', 'Go', 'Packagist', 'Maven']);
export type Ecosystem = z.infer<typeof Ecosystem>;

/** How near the repo's code comes to a flaw in a package, nearest first. */
export const Reach = z.enum(['input', 'called', 'imported', 'unknown', 'unseen']);
export type Reach = z.infer<typeof Reach>;

const Installed = z.object({
  ecosystem: Ecosystem,
  name: z.string(),
  version: z.string(),
  /** Only development needs it. */
  development: z.boolean(),
  /** The packages that bring it in, as `name@version`, from a direct dependency down. */
  via: z.array(z.string()),
  /** The folders, from the lockfile's, whose manifests name it. Empty unless it is known to be a direct dependency. */
  workspaces: z.array(z.string()),
});

export const FindingDependency = Installed.extend({
  reach: Reach,
  /** The lowest version that mends every advisory that has a fix. */
  fixed_in: z.string().nullable(),
  advisories: z.array(
    z.object({
      id: z.string(),
      aliases: z.array(z.string()),
      summary: z.string(),
      severity: Severity.nullable(),
      fixed_in: z.string().nullable(),
      reach: Reach,
      names_symbols: z.boolean(),
    }),
  ),
}).meta({ id: 'FindingDependency' });
export type FindingDependency = z.infer<typeof FindingDependency>;

export const Dependency = Installed.extend({
  repo: z.string(),
  path: z.string(),
  line: z.number().int(),
  /** As `name@version`. */
  depends_on: z.array(z.string()),
}).meta({ id: 'Dependency' });
export type Dependency = z.infer<typeof Dependency>;

export const DependencyScope = z.object({ project_id: z.string().optional(), repo: z.string().optional() });
export type DependencyScope = z.infer<typeof DependencyScope>;

export const DependencyQuery = DependencyScope.extend({
  /** A part of the name, in any case. */
  q: userText(500).trim().optional(),
  ...PageQuery.shape,
});
export type DependencyQuery = z.infer<typeof DependencyQuery>;

/** A vulnerable package at one version, with its open findings. Severity and reach are those of the worst. */
export const Upgrade = z
  .object({
    ...FindingDependency.pick({ ecosystem: true, name: true, version: true, reach: true, fixed_in: true }).shape,
    severity: Severity,
    advisories: z.array(z.string()),
    findings: z.array(z.object({ id: z.string(), repo: z.string(), path: z.string() })),
  })
  .meta({ id: 'Upgrade' });
export type Upgrade = z.infer<typeof Upgrade>;

export const AdvisoryProgress = z.object({
  ecosystem: Ecosystem,
  /** Counts bytes while downloading, and records while reading. `total` is 0 when unknown. */
  phase: z.enum(['download', 'read']),
  done: Count,
  total: Count,
});
export type AdvisoryProgress = z.infer<typeof AdvisoryProgress>;

export const AdvisoryStatus = z
  .object({
    /** Where an update downloads from. */
    mirror: z.string(),
    /** Null without a database. */
    updated_at: Timestamp.nullable(),
    stale: z.boolean(),
    records: z.partialRecord(Ecosystem, Count),
    /** Null unless an update is under way. */
    updating: AdvisoryProgress.nullable(),
    /** Why the last update failed. */
    error: z.string().nullable(),
  })
  .meta({ id: 'AdvisoryStatus' });
export type AdvisoryStatus = z.infer<typeof AdvisoryStatus>;
