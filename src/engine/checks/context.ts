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

export interface Verdict {
  kind: CheckKind;
  message: string;
  confidence: 'Low' | 'Medium' | 'High';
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

export function sourceAt({ textOf }: Context, fn: Fn, { start, end }: Span, limit = 200): string {
  return textOf(fn.file.path).slice(start, Math.min(end, start + limit));
}
