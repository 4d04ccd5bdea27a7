import type { ReactNode } from 'react';
import type { Reach } from '../../../src/contract/reach.ts';
import { reachHeadline } from '../../../src/contract/reach-headline.ts';
import { Card } from '../../components/page.tsx';

export function ReachCard({ reach }: { reach: Reach }): ReactNode {
  return (
    <Card title="Routes reached">
      <p>
        <b>{reachHeadline(reach)}</b>
      </p>
      {reach.missed.map(({ cause, advice, routes }) => (
        <details key={cause}>
          <summary>
            {routes.length} {routes.length === 1 ? 'route' : 'routes'}: {advice}
          </summary>
          <ul className="mono">
            {routes.map(({ method, path, status }) => (
              <li key={`${method} ${path}`}>
                {method} {path} {status !== null && `(answered ${status})`}
              </li>
            ))}
          </ul>
        </details>
      ))}
    </Card>
  );
}
