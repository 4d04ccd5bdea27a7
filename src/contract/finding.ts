import { z } from 'zod';
import { PageQuery, Timestamp, userText } from './common.ts';
import { FindingDependency } from './dependency.ts';

export const Severity = z.enum(['Low', 'Medium', 'High', 'Critical']);
export type Severity = z.infer<typeof Severity>;

export const Confidence = z.enum(['Low', 'Medium', 'High']);
export type Confidence = z.infer<typeof Confidence>;

export const Origin = z.enum(['Static', 'Dynamic', 'Import', 'AiExploration']);
export type Origin = z.infer<typeof Origin>;

export const FindingStatus = z.enum(['Open', 'Verified', 'Closed', 'Quarantine']);
export type FindingStatus = z.infer<typeof FindingStatus>;

export const TriageState = z.enum(['Open', 'Triaged', 'FalsePositive', 'AcceptedRisk', 'Fixed']);
export type TriageState = z.infer<typeof TriageState>;

export const ParameterLocation = z.enum(['path', 'query', 'header', 'cookie', 'body', 'form', 'file']);
export type ParameterLocation = z.infer<typeof ParameterLocation>;

const Region = z.object({
  path: z.string(),
  line: z.number().int(),
  column: z.number().int(),
  end_line: z.number().int(),
  end_column: z.number().int(),
});

export const FlowStep = Region.extend({
  kind: z.enum(['source', 'step', 'call', 'return', 'sink']),
  message: z.string(),
  code: z.string(),
}).meta({ id: 'FlowStep' });
export type FlowStep = z.infer<typeof FlowStep>;

export const FindingRoute = z
  .object({
    method: z.string(),
    path: z.string(),
    parameter: z.string().nullable(),
    location: ParameterLocation.nullable(),
  })
  .meta({ id: 'FindingRoute' });
export type FindingRoute = z.infer<typeof FindingRoute>;

export const Rule = z.object({
  id: z.string(),
  cap: z.string(),
  cwe: z.number().int(),
  title: z.string(),
  description: z.string(),
  remediation: z.string(),
  severity: Severity,
});
export type Rule = z.infer<typeof Rule>;

/** What one run saw of a finding, located at its sink. */
export const FindingDetail = Region.extend({
  cap: z.string(),
  cwe: z.number().int(),
  rule: z.string(),
  title: z.string(),
  message: z.string(),
  remediation: z.string(),
  severity: Severity,
  confidence: Confidence,
  /** Why a static finding's confidence is not High. Absent where its finder gave no account. */
  confidence_reasons: z.array(z.object({ code: z.string(), message: z.string() })).optional(),
  routes: z.array(FindingRoute),
  flow: z.array(FlowStep),
  /** Set when an ignore comment covers the sink, or the repo's settings turn its rule off. */
  suppression: z.object({ reason: z.string(), by_settings: z.literal(true).optional() }).nullable(),
  /** Of a vulnerable dependency. */
  dependency: FindingDependency.optional(),
  /** Of a secret in history: the commit that added it, in which its path and line hold. */
  commit: z.string().optional(),
});
export type FindingDetail = z.infer<typeof FindingDetail>;

/** A tool that reports a finding. `active` is false once it has stopped doing so. */
export const FindingTool = z
  .object({ tool: z.string(), rule: z.string(), category: z.string(), active: z.boolean() })
  .meta({ id: 'FindingTool' });
export type FindingTool = z.infer<typeof FindingTool>;

export const Finding = z
  .object({
    id: z.string(),
    project_id: z.string(),
    /** The latest run that saw it. */
    run_id: z.string(),
    repo: z.string(),
    ...FindingDetail.shape,
    origin: Origin,
    /** Only the daemon gives it. */
    sources: z.array(FindingTool).optional(),
    status: FindingStatus,
    triage_state: TriageState,
    triage_note: z.string().nullable(),
    /** Why the last scan could not tell whether it is still there. Only the daemon gives it. */
    not_seen: z.string().nullable().optional(),
    chain_id: z.string().nullable(),
    /** Such as `ManualPromote`. */
    attack_provenance: z.string().nullable(),
    /** When a run last opened it again. Only the daemon gives it. */
    reopened_at: Timestamp.nullable().optional(),
    first_seen: Timestamp,
    last_seen: Timestamp,
  })
  .meta({ id: 'Finding' });
export type Finding = z.infer<typeof Finding>;

/** What a long list shows of a finding: about a tenth of its bytes. */
export const FindingBrief = Finding.pick({
  id: true,
  repo: true,
  path: true,
  line: true,
  cap: true,
  cwe: true,
  title: true,
  severity: true,
  origin: true,
  status: true,
  triage_state: true,
  not_seen: true,
  chain_id: true,
  first_seen: true,
  reopened_at: true,
})
  .extend({ route: FindingRoute.nullable() })
  .meta({ id: 'FindingBrief' });
export type FindingBrief = z.infer<typeof FindingBrief>;

/** The scanned lines around a finding's sink and each step of its flow, with secrets masked. */
export const FindingSource = z
  .object({
    /** `lines` is keyed by line number. A file that the scan did not keep is left out. */
    files: z.array(z.object({ path: z.string(), lines: z.record(z.string(), z.string()) })),
  })
  .meta({ id: 'FindingSource' });
export type FindingSource = z.infer<typeof FindingSource>;

/** The one rule for what reports show, count apart or leave out, so that every output agrees. */
export function standingOf(
  finding: Pick<Finding, 'suppression' | 'triage_state' | 'status'>,
): 'reported' | 'suppressed' | 'quarantined' {
  const dismissed = finding.triage_state === 'FalsePositive' || finding.triage_state === 'AcceptedRisk';
  if (dismissed || finding.suppression) return 'suppressed';
  return finding.status === 'Quarantine' ? 'quarantined' : 'reported';
}

export const FindingFilter = z.object({
  project_id: z.string().optional(),
  repo: z.string().optional(),
  run_id: z.string().optional(),
  cap: z.string().optional(),
  origin: Origin.optional(),
  status: FindingStatus.optional(),
  severity: Severity.optional(),
  triage_state: TriageState.optional(),
  chain_id: z.string().optional(),
  include_quarantine: z.stringbool().optional(),
  /** Words that must all occur, in any case, in the id, repo, path, rule, CWE, title, message or a route. `path:line` is a place. */
  q: userText(500).optional(),
});
export type FindingFilter = z.infer<typeof FindingFilter>;

export const FindingQuery = FindingFilter.extend(PageQuery.shape);
export type FindingQuery = z.infer<typeof FindingQuery>;

export const RunFinding = Finding.extend({
  diff_status: z.enum(['new', 'unchanged', 'regressed', 'closed']),
}).meta({ id: 'RunFinding' });
export type RunFinding = z.infer<typeof RunFinding>;

export const RunFindings = z.object({
  run_id: z.string(),
  prior_run_id: z.string().nullable(),
  items: z.array(RunFinding),
});
export type RunFindings = z.infer<typeof RunFindings>;

export const RunDiff = z.object({
  run_id: z.string(),
  prior_run_id: z.string().nullable(),
  new: z.array(Finding),
  fixed: z.array(Finding),
  regressed: z.array(Finding),
  /** Open findings that the run could not look for. */
  not_seen: z.array(Finding),
});
export type RunDiff = z.infer<typeof RunDiff>;
