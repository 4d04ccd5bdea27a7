import type { ReactNode } from 'react';
import type { FindingDependency } from '../../../src/contract/dependency.ts';
import { url } from '../../api/client.ts';
import { SeverityBadge } from '../../components/badges.tsx';
import { Card } from '../../components/page.tsx';
import { Table } from '../../components/table.tsx';
import { REACH_NAMES } from '../dependencies/reach.ts';

export function AdvisoryTable({ advisories }: FindingDependency): ReactNode {
  return (
    <Card title="Advisories" flush>
      <Table
        label="advisories"
        rows={advisories}
        columns={{
          advisory: ({ id, aliases, summary }) => (
            <>
              <a href={url`https://osv.dev/vulnerability/${id}`} target="_blank" rel="noreferrer">
                {id}
              </a>{' '}
              {summary}
              <small>{aliases.join(', ')}</small>
            </>
          ),
          rated: ({ severity }) => (severity ? <SeverityBadge severity={severity} /> : 'Not rated'),
          use: ({ reach, names_symbols }) => (
            <>
              {REACH_NAMES[reach]}
              {!names_symbols && <small>It names no function</small>}
            </>
          ),
          'mended in': ({ fixed_in }) => (fixed_in ? <code>{fixed_in}</code> : 'No fix known'),
        }}
      />
    </Card>
  );
}
