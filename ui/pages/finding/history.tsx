import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { HistoryEntry } from '../../../src/contract/triage.ts';
import { url } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { Card } from '../../components/page.tsx';
import { Loaded } from '../../components/states.tsx';
import { Time } from '../../components/time.tsx';
import { TRIAGE_NAMES } from '../../lib/words.ts';

const TITLES: Partial<Record<HistoryEntry['action'], string>> = { NotSeen: 'Not seen', SeenAgain: 'Seen again' };

function titleOf({ action, triage_state }: HistoryEntry, before: HistoryEntry | undefined): string {
  if (action !== 'Triaged') return TITLES[action] ?? action;
  return before?.triage_state === triage_state ? 'Note' : `Marked “${TRIAGE_NAMES[triage_state]}”`;
}

export function History({ findingId }: { findingId: string }): ReactNode {
  return (
    <Card title="History">
      <Loaded query={useApi<HistoryEntry[]>(url`/findings/${findingId}/history`)}>
        {(entries) => (
          <ol className="timeline">
            {entries
              .map((entry, index) => (
                <li key={index}>
                  <b>{titleOf(entry, entries[index - 1])}</b>{' '}
                  <small>
                    {entry.run_id && (
                      <>
                        by <Link to={url`/runs/${entry.run_id}`}>a run</Link>,{' '}
                      </>
                    )}
                    <Time at={entry.created_at} />
                  </small>
                  {entry.note && <p className="prose muted">{entry.note}</p>}
                </li>
              ))
              .reverse()}
          </ol>
        )}
      </Loaded>
    </Card>
  );
}
