import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { AuditRow } from '../../../src/contract/pentest.ts';
import type { Run } from '../../../src/contract/run.ts';
import { url } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { Card } from '../../components/page.tsx';
import { Loaded, Notice, Spinner } from '../../components/states.tsx';
import { Table } from '../../components/table.tsx';
import { count, labelOf } from '../../lib/words.ts';

const EXAMPLES = 3;

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'center' });
}

function Traffic({ runId }: { runId: string }): ReactNode {
  return (
    <Loaded query={useApi<AuditRow[]>(url`/runs/${runId}/audit`)}>
      {(audit) => {
        const requests = audit.filter((row) => row.candidate_id !== null && row.decision === 'refused');
        // The dry-run rule comes last, so what it stopped had passed every other rule.
        const groups = [...Map.groupBy(requests, (row) => row.gate)].sort(
          ([a], [b]) => Number(b === 'dry_run') - Number(a === 'dry_run'),
        );
        return (
          <div ref={reveal}>
            <Card
              title="Dry run: nothing was sent"
              actions={<Link to={url`/runs/${runId}/audit`}>See every request</Link>}
              flush
            >
              {groups.length > 0 && (
                <Table
                  label="traffic"
                  rows={groups}
                  columns={{
                    decision: ([gate]) =>
                      gate === 'dry_run' ? (
                        <b>Would be sent</b>
                      ) : (
                        `Held back: ${labelOf(gate ?? 'policy').toLowerCase()}`
                      ),
                    tests: ([, rows]) => count(new Set(rows.map((row) => row.candidate_id)).size, 'test'),
                    'that write': ([, rows]) =>
                      new Set(rows.filter((row) => row.writes).map((row) => row.candidate_id)).size,
                    'such as': ([, rows]) =>
                      [...new Set(rows.map((row) => `${row.method} ${row.url}`))].slice(0, EXAMPLES).map((line) => (
                        <small key={line} className="mono">
                          {line}
                        </small>
                      )),
                  }}
                />
              )}
              <p className="table-foot">
                <small>
                  {groups.length === 0 && 'The source gave nothing to test. '}A real run sends several requests for each
                  test, and adds what it finds by crawling.
                </small>
              </p>
            </Card>
          </div>
        );
      }}
    </Loaded>
  );
}

export function TrafficPreview({ runId }: { runId: string }): ReactNode {
  return (
    <Loaded query={useApi<Run>(url`/runs/${runId}`)}>
      {(run) => {
        if (run.status === 'Running')
          return (
            <p className="row muted" role="status">
              <Spinner />
              Reading the source and planning. Nothing is sent.
            </p>
          );
        return run.status === 'Finished' ? (
          <Traffic runId={runId} />
        ) : (
          <Notice tone="bad">The dry run did not finish. {run.error}</Notice>
        );
      }}
    </Loaded>
  );
}
