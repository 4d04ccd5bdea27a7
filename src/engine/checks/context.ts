// What the checks are given, and what they give.
import type { Span } from '../ir/file.ts';
import type { Fn } from '../resolve/entities.ts';
import type { Resolution } from '../resolve/resolution.ts';
import type { Route } from '../routes/route.ts';
import type { ConfigEntry } from './config-files.ts';
import type { Shaped } from './secret-text.ts';
import type { Verdict } from './verdict.ts';

export interface Config {
  path: string;
  /** Those whose keys mention a secret. */
  secretEntries: ConfigEntry[];
  entries(): ConfigEntry[];
}

/** What was read from each file by itself, beside its code. */
export interface Scanned {
  configs: Config[];
  /** By path. */
  shaped: ReadonlyMap<string, Shaped[]>;
}

export interface Context extends Scanned {
  resolution: Resolution;
  /** Each function once, without the copies that resolution makes of returned closures. */
  functions: Fn[];
  routes: Route[];
  textOf(path: string): string;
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
  /** Places that keep the rule which this one breaks. */
  beside?: { path: string; span: Span; message: string }[];
}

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

export const wholeSource = (context: Context, fn: Fn, span: Span): string =>
  affords(context, fn, (span.end - span.start) >> 6) ? sourceAt(context, fn, span, span.end) : '';
