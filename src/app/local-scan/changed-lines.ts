// Finds the line of a change that brought a finding in. A reviewer sees only the lines of the diff, and the sink may
// be in a file that the change never touched.

import type { ScanFinding, ScanResult } from '../../engine/report/result.ts';
import { decodeSource, readInside } from '../../engine/scan/source-tree.ts';
import type { ChangedLine } from '../../formats/report.ts';
import { type Hunk, hunksBetween, linesOf } from '../../platform/line-changes.ts';

type Lines = Pick<ScanFinding, 'path' | 'line' | 'end_line'>;

class Change {
  readonly #roots: [before: string, after: string];
  readonly #hunks = new Map<string, Hunk[]>();

  constructor(before: string, after: string) {
    this.#roots = [before, after];
  }

  #hunksIn(path: string): Hunk[] {
    const known = this.#hunks.get(path);
    if (known) return known;
    const [before = '', after = ''] = this.#roots.map((root) =>
      decodeSource(readInside(root, path) ?? new Uint8Array()),
    );
    // Lines that were cut from the end stand before no line.
    const last = linesOf(after.trimEnd()).length;
    const hunks =
      after === '' ? [] : hunksBetween(before, after).map((hunk) => ({ ...hunk, start: Math.min(hunk.start, last) }));
    this.#hunks.set(path, hunks);
    return hunks;
  }

  /** The first of these lines that the change wrote. */
  within({ path, line, end_line }: Lines): ChangedLine | undefined {
    const hunk = this.#hunksIn(path).find(({ start, added }) => added > 0 && start <= end_line && line < start + added);
    return hunk && { path, line: Math.max(hunk.start, line), on_flow: true };
  }

  /** Of the changes in these places' files, the one that is closest to any. Removed lines count too. */
  nearest(places: Lines[]): ChangedLine | undefined {
    const all = places.flatMap(({ path, line }) =>
      this.#hunksIn(path).map(({ start, added }) => {
        const closest = Math.max(start, Math.min(line, start + added - 1));
        return { path, line: closest, distance: Math.abs(line - closest) };
      }),
    );
    const [best] = all.sort((a, b) => a.distance - b.distance);
    return best && { path: best.path, line: best.line, on_flow: false };
  }
}

/** By finding id. `before` and `after` are the two trees, without links. */
export function changedLines(
  before: string,
  after: string,
  { findings, routes }: ScanResult,
): Record<string, ChangedLine> {
  const change = new Change(before, after);
  const handlers = new Map(routes.map(({ method, path, handler }) => [`${method} ${path}`, handler]));
  const tops = (paths: string[] = []): Lines[] => paths.map((path) => ({ path, line: 1, end_line: 1 }));
  const causeOf = (finding: ScanFinding): ChangedLine | undefined => {
    const { flow, basis } = finding;
    const entries = (basis?.ways ?? []).flatMap(({ route }) => handlers.get(route ?? '') ?? []);
    const places = [
      finding,
      ...flow.toReversed(),
      ...entries.map((handler) => ({ ...handler, end_line: handler.line })),
    ];
    return (
      places.map((place) => change.within(place)).find(Boolean) ??
      change.nearest(places) ??
      change.nearest(tops(basis?.files)) ??
      change.nearest(tops(basis?.imports))
    );
  };
  return Object.fromEntries(
    findings.flatMap((finding) => {
      // The place of a secret in history holds in another commit.
      const cause = finding.commit ? undefined : causeOf(finding);
      return cause ? [[finding.id, cause]] : [];
    }),
  );
}
