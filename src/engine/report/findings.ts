// Turns drafts into plain findings, each with what its id will hash.
import type { Span } from '../ir/file.ts';
import { limits } from '../ir/limits.ts';
import type { Fn } from '../resolve/entities.ts';
import { isAside } from '../resolve/test-paths.ts';
import type { Route } from '../routes/route.ts';
import { placeOf, type Reach } from './basis.ts';
import type { Unnumbered } from './ids.ts';
import type { Region, ScanFinding, Severity } from './result.ts';
import type { FileOutline, SourceText } from './source-text.ts';

/** A finding as an analysis states it. */
export interface Draft extends Omit<ScanFinding, keyof Region | 'id' | 'rename_key' | 'suppression' | 'basis'> {
  /** A config file has no function. */
  fn: Fn | { file: FileOutline };
  span: Span;
  /** The name of the member that is misused. */
  api: string;
  reach: Reach;
  /** The program leads to it, wherever it stands. */
  isServed: boolean;
}

const SEVERITIES: Severity[] = ['Low', 'Medium', 'High', 'Critical'];

export function demoted(severity: Severity, steps: number): Severity {
  return SEVERITIES[Math.max(0, SEVERITIES.indexOf(severity) - steps)] as Severity;
}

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

export function stateFindings(drafts: Draft[], repo: string, symbols: Symbols, text: SourceText): Unnumbered[] {
  return drafts.map(({ fn, span, api, reach, isServed, ...finding }) => {
    const { path } = fn.file;
    const unlisted = finding.routes.length - limits.routesPerFinding;
    const isShipped = isServed || !isAside(path, 'body' in fn ? fn : undefined);
    const [symbol, code] = ['body' in fn ? symbols.of(fn) : '', text.normalised(fn.file, span)];
    return {
      content: [repo, finding.cap, symbol, api, code],
      ...text.region(path, span),
      ...finding,
      ...(unlisted > 0 && {
        message: `${finding.message} ${unlisted} more ways to it are not listed.`,
        routes: finding.routes.slice(0, limits.routesPerFinding),
      }),
      severity: isShipped ? finding.severity : 'Low',
      suppression: null,
      basis: { ...placeOf(fn, span, [finding.cap, api, code], text), symbol, ...reach },
    };
  });
}
