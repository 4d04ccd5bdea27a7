// What the checks are given, and what they give.
import type { Span } from '../ir/file.ts';
import type { CheckKind } from '../models/check-kinds.ts';
import type { Severity } from '../models/kinds.ts';
import type { Fn } from '../resolve/entities.ts';
import type { Resolution } from '../resolve/resolution.ts';
import type { Route } from '../routes/route.ts';
import type { ConfigFile } from './config-files.ts';

export interface Context {
  resolution: Resolution;
  /** Each function once, without the copies that resolution makes of factories. */
  functions: Fn[];
  routes: Route[];
  configs: ConfigFile[];
  textOf(path: string): string;
}

export interface Reason {
  code: 'name' | 'model' | 'development' | 'test_code' | 'app_wide_check' | 'heuristic';
  message: string;
}

export interface Verdict {
  kind: CheckKind;
  message: string;
  confidence: 'Low' | 'Medium' | 'High';
  /** Why it is not High. */
  reasons: Reason[];
  severity?: Severity | undefined;
}

export interface Hit extends Verdict {
  path: string;
  span: Span;
  /** Absent in a config file. */
  fn: Fn | undefined;
  /** The member, setting or variable concerned. It enters the id. */
  api: string;
  remediation?: string | undefined;
  routes?: Route[];
}

export type Rating = Pick<Verdict, 'confidence' | 'reasons'>;

export const CERTAIN: Rating = { confidence: 'High', reasons: [] };
export const medium = (code: Reason['code'], message: string): Rating => ({
  confidence: 'Medium',
  reasons: [{ code, message }],
});
export const low = (code: Reason['code'], message: string): Rating => ({
  confidence: 'Low',
  reasons: [{ code, message }],
});

export const asModelled = ({ confidence }: Pick<Verdict, 'confidence'>): Rating =>
  confidence === 'High'
    ? CERTAIN
    : { ...medium('model', "The library's model says that this is not always a flaw."), confidence };

export const OPT_IN = low(
  'development',
  'The name of its file, class or condition suggests development, or a switch for the operator.',
);
export const DEVELOPMENT_FILE = low('development', 'Its file is named like one for development or documentation.');

/** Counts work on a function. Once the checks have had their share, it says no, and the function's file is named. */
export function affords({ resolution }: Context, fn: Fn, steps: number): boolean {
  const { budget } = resolution.program;
  budget.spend('checks', steps);
  const cause = budget.exhausted('checks');
  if (cause) budget.cut(cause, fn);
  return !cause;
}

export function sourceAt({ textOf }: Context, fn: Fn, { start, end }: Span, limit = 200): string {
  return textOf(fn.file.path).slice(start, Math.min(end, start + limit));
}
