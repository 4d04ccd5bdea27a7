// Whether a scan that does not report a finding was able to see it.
import { posix } from 'node:path';
import type { FileReport, ScanResult, Unjudged } from '../engine/report/result.ts';
import type { Earlier, EarlierFile, KeptBasis } from './finding.ts';
import { whyUnjudged } from './unjudged.ts';

export type ScanFiles = Pick<ScanResult, 'files' | 'unlisted' | 'unjudged'> & Partial<Pick<ScanResult, 'manifests'>>;

/** The kinds that are still looked for in test code. */
const FOUND_IN_TESTS = new Set(['hardcoded_secret', 'secret_in_history']);

/** How the files have changed since one earlier scan. */
interface Shift {
  before: Map<string, EarlierFile>;
  /** A file that was analysed in full and no longer is. */
  lost: string | undefined;
  /** By extension, a new file that was not analysed, to which code may have moved. A folder's is ''. */
  arrived: Map<string, FileReport>;
  /** New test files, by name and by hash. */
  tests: Map<string, FileReport>;
}

const explain = ({ path, status, reason }: FileReport): string =>
  `${path} was ${status === 'partial' ? 'only partly' : 'not'} analysed. ${reason?.message ?? ''}`.trim();

export class Sight {
  private readonly files: Map<string, FileReport>;
  private readonly manifests: Set<string>;
  private readonly unjudged: Unjudged[];
  private readonly readCode: boolean;
  private readonly shifts = new Map<EarlierFile[], Shift>();

  constructor({ files, unlisted = [], unjudged = [], manifests }: ScanFiles) {
    this.unjudged = unjudged;
    this.files = new Map([...unlisted, ...files].map((file) => [file.path, file]));
    this.manifests = new Set(manifests);
    this.readCode = files.some(({ status, language }) => status !== 'skipped' && language !== 'config');
  }

  /** The file's own row, or that of a skipped folder above it. */
  private rowOf(path: string): FileReport | undefined {
    let row = this.files.get(path);
    for (let end = path.indexOf('/'); !row && end !== -1; end = path.indexOf('/', end + 1))
      row = this.files.get(path.slice(0, end + 1));
    return row;
  }

  isDeleted(path: string): boolean {
    return !this.rowOf(path) && !this.manifests.has(path);
  }

  /** Null when the file was analysed in full, or is deleted. */
  whyUnread(path: string): string | null {
    const row = this.rowOf(path);
    if (row) return row.status === 'analysed' ? null : explain(row);
    return this.readCode || this.manifests.has(path) ? null : 'The scan found no source code at all.';
  }

  private shiftSince(scanned: EarlierFile[]): Shift {
    const known = this.shifts.get(scanned);
    if (known) return known;
    const before = new Map(scanned.map((file) => [file.path, file]));
    const lost = scanned.find(({ path, status }) => status === 'analysed' && this.whyUnread(path))?.path;
    const shift: Shift = { before, lost, arrived: new Map(), tests: new Map() };
    for (const file of this.files.values()) {
      const { path, status, reason, role, sha256 } = file;
      if (before.has(path)) continue;
      if (role === 'test') shift.tests.set(posix.basename(path), file).set(sha256 ?? '', file);
      else if (path.endsWith('/') ? reason?.code === 'assayerignored' : status !== 'analysed')
        shift.arrived.set(path.endsWith('/') ? '' : posix.extname(path), file);
    }
    this.shifts.set(scanned, shift);
    return shift;
  }

  /** Why the finding may still be there; null when its absence shows that it is gone. */
  whyUnseen({ path, cap, scanned, basis: own }: Earlier, basis: KeptBasis): string | null {
    const unchecked = whyUnjudged(this.unjudged, { cap, path }, basis, this.isDeleted(path));
    if (unchecked) return unchecked;
    const needed = [...new Set([path, ...basis.files])];
    const shift = scanned && this.shiftSince(scanned);
    // Where the sink's own file is deleted, its callers no longer matter.
    for (const file of this.isDeleted(path) ? [path] : needed) {
      const why = this.whyUnread(file);
      if (why) return why;
      if (this.files.get(file)?.role === 'test' && !FOUND_IN_TESTS.has(cap))
        return `${file} is test code, which is scanned for secrets alone.`;
    }
    if (!shift) return null;
    for (const file of needed) {
      const why = this.whereItMayHaveMoved(file, shift);
      if (why) return why;
    }
    if (shift.lost === undefined || this.isDeleted(path)) return null;
    const lostImport = basis.imports?.find(
      (file) => shift.before.get(file)?.status === 'analysed' && this.whyUnread(file),
    );
    if (lostImport) return this.whyUnread(lostImport);
    // Nothing of its own has changed, so the file that went out of sight may be why it vanished.
    const isUntouched = needed.every((file) => this.isUnchanged(file, shift));
    return isUntouched || !own ? this.whyUnread(shift.lost) : null;
  }

  private isUnchanged(path: string, { before }: Shift): boolean {
    const hash = before.get(path)?.sha256;
    return hash ? hash === this.files.get(path)?.sha256 : this.manifests.has(path);
  }

  private whereItMayHaveMoved(path: string, shift: Shift): string | null {
    if (this.isUnchanged(path, shift)) return null;
    const unread = shift.arrived.get(posix.extname(path)) ?? shift.arrived.get('');
    const isDeleted = this.isDeleted(path);
    if (unread && (isDeleted || unread.status === 'partial')) return `Its code may have moved: ${explain(unread)}`;
    const test =
      isDeleted && (shift.tests.get(posix.basename(path)) ?? shift.tests.get(shift.before.get(path)?.sha256 ?? path));
    return test ? `${path} is now ${test.path}, which is test code and scanned for secrets alone.` : null;
  }
}
