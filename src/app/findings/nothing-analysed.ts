import { factsOf, readingOf } from '../../contract/reading.ts';
import type { FileReport } from '../../engine/report/result.ts';

/**
 * Why this scan says nothing about the repo's code; null when it does. A folder that is not mounted, or a repo in an
 * unsupported language, must neither read as clean nor close earlier findings.
 */
export function whyNothingWasAnalysed(files: FileReport[]): string | null {
  const { extent, statement } = readingOf(factsOf({ files }));
  return extent === 'nothing' ? statement : null;
}
