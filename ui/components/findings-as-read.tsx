import type { ReactNode } from 'react';
import type { Reading } from '../../src/contract/coverage.ts';
import type { SeverityCounts } from '../../src/contract/summary.ts';
import { figure, totalOf } from '../lib/words.ts';
import { Badge, SeverityTally } from './badges.tsx';

const WITHOUT_FINDINGS = { nothing: 'No code was read', part: 'None in the part read' };

interface Props {
  counts: SeverityCounts;
  /** Without it, nothing was scanned. */
  extent?: Reading['extent'];
  /** Findings that are there, and that `counts` leaves out. */
  setAside: number;
  quarantined: number;
}

/** A repo's findings. It says "None found" only of code that was read, and in which nothing is hidden. */
export function FindingsAsRead({ counts, extent, setAside, quarantined }: Props): ReactNode {
  if (totalOf(counts) > 0) return <SeverityTally counts={counts} />;
  const hidden = [
    setAside > 0 && `${figure(setAside)} accepted or dismissed`,
    quarantined > 0 && `${figure(quarantined)} in quarantine`,
  ].filter(Boolean);
  if (hidden.length > 0)
    return (
      <>
        <span className="muted">None open</span>
        <small>{hidden.join(', ')}</small>
      </>
    );
  if (extent === undefined) return <span className="muted">Not scanned</span>;
  if (extent === 'whole') return <span className="muted">None found</span>;
  return <Badge tone="warn">{WITHOUT_FINDINGS[extent]}</Badge>;
}
