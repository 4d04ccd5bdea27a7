// What a value in a workflow may hold, and how it got there.
import type { RepoKind } from '../models/repo-kinds.ts';
import type { Confidence, Severity } from '../report/result.ts';
import type { Place } from './documents.ts';

export interface Step {
  place: Place;
  message: string;
}

export interface Trace {
  /** Such as `github.event.issue.title`. */
  name: string;
  steps: Step[];
}

/**
 * `text` is written by an outsider, and `lines` is such text with line breaks. `commit` names a pull request's code, as
 * do `branch` together with `fork`, and `number` after `pull/`.
 */
export type Sort = 'text' | 'lines' | 'commit' | 'branch' | 'fork' | 'number' | 'secret';
export type Value = Partial<Record<Sort, Trace>>;

export const join = (values: Value[]): Value => Object.assign({}, ...values.toReversed());

const MAX_STEPS = 20;

export function after({ name, steps }: Trace, place: Place, message: string): Trace {
  return { name, steps: [...steps.slice(0, MAX_STEPS), { place, message }] };
}

export function passed(value: Value, place: Place, message: string): Value {
  return Object.fromEntries(Object.entries(value).map(([sort, trace]) => [sort, after(trace, place, message)]));
}

export function source(sorts: Sort[], name: string, place: Place): Value {
  const trace: Trace = { name, steps: [{ place, message: `\`${name}\` is read` }] };
  return Object.fromEntries(sorts.map((sort) => [sort, trace]));
}

export interface Hit {
  kind: RepoKind;
  trace: Trace;
  /** The job, and the code that tells this hit from the job's others. */
  identity: string[];
  message: string;
  severity?: Severity;
  confidence: Confidence;
}
