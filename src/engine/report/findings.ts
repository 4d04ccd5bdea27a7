// Gives findings their ids and their order. An id holds no line and no trace, so it survives edits around the sink.
import { createHash } from 'node:crypto';
import type { Span } from '../ir/file.ts';
import type { Fn } from '../resolve/entities.ts';
import { isExamplePath, isTestPath } from '../resolve/test-code.ts';
import type { Route } from '../routes/route.ts';
import type { Region, ScanFinding, Severity } from './result.ts';
import type { FileOutline, SourceText } from './source-text.ts';

/** A finding as an analysis states it. */
export interface Draft extends Omit<ScanFinding, keyof Region | 'id' | 'rename_key' | 'suppression'> {
  /** A config file has no function. */
  fn: Fn | { file: FileOutline };
  span: Span;
  /** The name of the member that is misused. */
  api: string;
}

const SEVERITIES: Severity[] = ['Low', 'Medium', 'High', 'Critical'];

export function demoted(severity: Severity, steps: number): Severity {
  return SEVERITIES[Math.max(0, SEVERITIES.indexOf(severity) - steps)] as Severity;
}

export const compareText = (left: string, right: string): number => (left < right ? -1 : left > right ? 1 : 0);

/** Names functions: by their own name and those around them, and an anonymous handler by its route. */
export class Symbols {
  private readonly routeNames = new Map<Fn['body']['info'], string>();

  constructor(routes: Route[]) {
    for (const { method, path, handler } of routes.filter(({ isInherited }) => !isInherited)) {
      const [name, known] = [`${method} ${path}`, this.routeNames.get(handler.body.info)];
      if (known === undefined || name < known) this.routeNames.set(handler.body.info, name);
    }
  }

  of(fn: Fn): string {
    const names: string[] = [];
    for (let scope = fn; scope.parent; scope = scope.parent) {
      const { info } = scope.body;
      names.unshift(scope.owner?.info.name ?? '', info.name || (this.routeNames.get(info) ?? ''));
    }
    return names.filter(Boolean).join('.');
  }
}

const digest = (...parts: (string | number)[]): string =>
  createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 16);

export function finishFindings(drafts: Draft[], repo: string, symbols: Symbols, text: SourceText): ScanFinding[] {
  const sorted = drafts.toSorted(
    (a, b) => compareText(a.fn.file.path, b.fn.file.path) || a.span.start - b.span.start || compareText(a.rule, b.rule),
  );
  const siblings = new Map<string, number>();
  return sorted.map(({ fn, span, api, ...finding }) => {
    const { path } = fn.file;
    const content = [repo, finding.cap, 'body' in fn ? symbols.of(fn) : '', api, text.normalised(fn.file, span)];
    const ordinal = siblings.get(digest(path, ...content)) ?? 0;
    siblings.set(digest(path, ...content), ordinal + 1);
    const isShipped = !isTestPath(path) && !isExamplePath(path);
    return {
      id: `find-${digest(path, ...content, ordinal)}`,
      rename_key: digest(...content, ordinal),
      ...text.region(path, span),
      ...finding,
      severity: isShipped ? finding.severity : 'Low',
      suppression: null,
    };
  });
}
