// What a finding's history says of each change.
import type { FindingDetail } from '../../contract/finding.ts';
import type { HistoryEntry } from '../../contract/triage.ts';
import type { FindingRow, Tables } from '../../store/tables.ts';

export interface Cause {
  action: HistoryEntry['action'];
  runId?: string | null;
  note?: string | null;
}

export const FIXED_NOTE = 'Fixed: the code was read, and no longer has it.';

export function historyEntry(row: FindingRow, cause: Cause): Omit<Tables['finding_history'], 'seq'> {
  return {
    finding_id: row.id,
    action: cause.action,
    status: row.status,
    triage_state: row.triage_state,
    note: cause.note ?? null,
    run_id: cause.runId ?? null,
    created_at: Date.now(),
  };
}

/** What comparing a scan told of a finding that it saw again. */
export interface News {
  /** Why an earlier decision does not cover it. */
  changes?: string[];
  /** Its old and its new place. */
  move?: string;
}

function whyReopened(before: FindingRow, after: FindingRow, { changes = [] }: News): string | null {
  if (changes.length > 0) return changes.join(' ');
  if (before.suppressed && !after.suppressed) return 'No ignore comment or setting covers it any more.';
  return before.origin === 'Static' ? 'The code has it again.' : null;
}

/** What a sighting did to a finding; nothing when no person would care. */
export function causesOf(
  before: FindingRow | undefined,
  after: FindingRow,
  { detail, ...news }: News & { detail?: FindingDetail } = {},
): Cause[] {
  if (!before || before.tracked !== after.tracked) return [{ action: 'Found' }];
  const causes: Cause[] = [];
  if (before.not_seen && !after.not_seen) causes.push({ action: 'SeenAgain' });
  if (news.move || before.path !== after.path)
    causes.push({ action: 'Moved', note: news.move ?? `From ${before.path} to ${after.path}.` });
  if (after.suppressed && !before.suppressed)
    causes.push({
      action: 'Closed',
      note: `Not fixed: an ignore comment or a setting covers it. ${detail?.suppression?.reason ?? ''}`.trim(),
    });
  else if (before.status !== after.status) {
    const isReopened = before.status === 'Closed';
    const action = after.status === 'Closed' ? 'Closed' : isReopened ? 'Reopened' : 'Promoted';
    causes.push({ action, note: isReopened ? whyReopened(before, after, news) : null });
  } else if (news.changes?.length) causes.push({ action: 'Changed', note: news.changes.join(' ') });
  return causes;
}
