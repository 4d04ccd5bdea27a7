import type { ReactNode } from 'react';
import type { Finding } from '../../../src/contract/finding.ts';
import { Card } from '../../components/page.tsx';
import { count, routeOf } from '../../lib/words.ts';

const SHOWN_ROUTES = 5;

/** Each route once, with all of its parameters that reach the sink. */
export function ReachedBy({ routes }: Pick<Finding, 'routes'>): ReactNode {
  const rows = [...Map.groupBy(routes, (route) => routeOf(route))].map(([label, ways]) => {
    const inputs = ways.flatMap(({ location, parameter }) => (parameter ? `${location ?? ''} “${parameter}”` : []));
    return (
      <div key={label}>
        <code>{label}</code>
        {inputs.length > 0 && (
          <p>
            <small>{inputs.join(', ')}</small>
          </p>
        )}
      </div>
    );
  });
  return (
    <Card title="Reached by">
      {rows.slice(0, SHOWN_ROUTES)}
      {rows.length > SHOWN_ROUTES && (
        <details>
          <summary>{count(rows.length - SHOWN_ROUTES, 'more route')}</summary>
          {rows.slice(SHOWN_ROUTES)}
        </details>
      )}
    </Card>
  );
}
