// What a check of something other than source code adds to a scan's result.
import { hash } from 'node:crypto';
import { type RepoKind, repoKinds } from '../models/repo-kinds.ts';
import type { Unnumbered } from './ids.ts';
import type { Basis, FileReport, FlowStep, Region, ScanResult } from './result.ts';

export interface Part extends Pick<ScanResult, 'unchecked' | 'unjudged' | 'packages' | 'package_gaps'> {
  findings: Unnumbered[];
  files: FileReport[];
}

/** Its message names the cause and never quotes the file, which may hold a token. */
export class Unreadable extends Error {}

/** Gives undefined for a file that is not there, and throws `Unreadable` for one that cannot be read. */
export type ReadFile = (path: string) => string | undefined;

const NAMED_PATHS = 3;

/** A finding at the last step of its flow, in its kind's words unless `own` has others. */
export function findingOf(
  kind: RepoKind,
  own: Pick<Unnumbered, 'content' | 'message' | 'flow'> & Partial<Unnumbered>,
  basis: Partial<Basis> = {},
): Unnumbered {
  const { cwe, title, remediation, severity } = repoKinds[kind];
  const { path, line, column, end_line, end_column }: Region = own.flow.at(-1) as FlowStep;
  const sink = hash('sha256', JSON.stringify([kind, ...own.content])).slice(0, 12);
  const files = [...new Set(own.flow.map((step) => step.path))];
  return {
    ...{ path, line, column, end_line, end_column, cap: kind, cwe, rule: kind, title, remediation, severity },
    ...{ confidence: 'High', routes: [], suppression: null },
    ...own,
    content: [kind, ...own.content],
    basis: { sink, symbol: '', body: sink, context: '', ways: [], files, ...basis },
  };
}

/** The row of a lockfile or workflow. With a `cause`, it could not be read. */
export function fileRow(path: string, cause?: string): FileReport {
  const reason = cause === undefined ? null : { code: 'unreadable', message: `Could not be read: ${cause}.` };
  return { path, language: 'config', status: reason ? 'skipped' : 'analysed', reason, sha256: null, lines: 0 };
}

/** Such as `a, b, c and 4 more`. */
export function someOf(names: string[], shown = NAMED_PATHS): string {
  const rest = names.length - shown;
  return rest > 1 ? `${names.slice(0, shown).join(', ')} and ${rest} more` : names.join(', ');
}
