import type { ReactNode } from 'react';
import type { Reading } from '../../src/contract/coverage.ts';
import type { SeverityCounts } from '../../src/contract/summary.ts';
import { totalOf } from '../lib/words.ts';
import { Badge, SeverityTally } from './badges.tsx';

const WITHOUT_FINDINGS = { nothing: 'No code was read', part: 'None in the part read' };

/** A repo's findings. It says "None found" only of code that was read; without `extent`, none was scanned. */
export function FindingsAsRead({ counts, extent }: { counts: SeverityCounts; extent?: Reading['extent'] }): ReactNode {
  if (totalOf(counts) > 0) return <SeverityTally counts={counts} />;
  if (extent === undefined) return <span className="muted">Not scanned</span>;
  if (extent === 'whole') return <span className="muted">None found</span>;
  return <Badge tone="warn">{WITHOUT_FINDINGS[extent]}</Badge>;
}
