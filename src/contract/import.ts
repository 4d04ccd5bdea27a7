import { z } from 'zod';
import { Count, userText } from './common.ts';
import type { ParameterLocation } from './finding.ts';

export const MAX_REPORT_BYTES = 64 * 1024 * 1024;
export const MAX_REPORT_RESULTS = 50_000;

export const ReportFormat = z.enum(['sarif', 'semgrep', 'zap', 'nuclei', 'trivy', 'osv-scanner']);
export type ReportFormat = z.infer<typeof ReportFormat>;

export const ImportQuery = z.object({
  /** Needed unless the project has one repo. */
  repo: z.string().optional(),
  /** Needed only for a report that is too empty to be recognised. */
  format: ReportFormat.optional(),
  /** Keeps apart the reports of one tool that cover different things, so that neither closes the other's findings. */
  category: userText(200).trim().optional(),
  /** The folder that was the repo's root where the tool ran. */
  root: userText(4096).trim().optional(),
  /** The tool looked at only a part, so the report closes nothing. */
  partial: z.stringbool().optional(),
});
export type ImportQuery = z.infer<typeof ImportQuery>;

/** `results` is the sum of `skipped`, `duplicates`, `new`, `merged` and `known`. */
export const ImportReply = z
  .object({
    run_id: z.string(),
    repo: z.string(),
    format: ReportFormat,
    tools: z.array(z.string()),
    /** The same report was its tool's last one. Nothing changed, and `run_id` is the earlier run. */
    repeated: z.boolean(),
    results: Count,
    /** Checks that passed, and results that the tool itself calls gone. */
    skipped: Count,
    /** Repeats of another result in this report. */
    duplicates: Count,
    new: Count,
    /** Joined a finding of another tool. */
    merged: Count,
    /** Seen in an earlier import. */
    known: Count,
    reopened: Count,
    closed: Count,
    /** Of the report's findings, those that a comment or triage hides, and those in quarantine. */
    suppressed: Count,
    quarantined: Count,
    warnings: z.array(z.string()),
  })
  .meta({ id: 'ImportReply' });
export type ImportReply = z.infer<typeof ImportReply>;

export const ImportCheck = ImportReply.pick({ warnings: true });
export type ImportCheck = z.infer<typeof ImportCheck>;

/** Where a tool saw a flaw, in the terms by which two tools' results are compared. */
export type Place =
  | { kind: 'file'; path: string; line: number; column: number; end_line: number; end_column: number }
  | { kind: 'package'; path: string; name: string; version: string; advisories: string[] }
  | WebPlace;

export interface WebPlace {
  kind: 'web';
  origin: string;
  method: string;
  path: string;
  /** Names alone: the values are payloads or secrets. */
  query: string[];
  parameter: string | null;
  location: ParameterLocation | null;
}

/** One result of another tool, as it is stored with its finding. */
export interface ImportedSource {
  tool: string;
  category: string;
  rule: string;
  cap: string;
  cwe: number;
  place: Place;
  /** Hashes by which a later report's result is known for the same one, the surest first. */
  marks: (string | null)[];
  /** The tool's latest report has it. */
  active: boolean;
}
