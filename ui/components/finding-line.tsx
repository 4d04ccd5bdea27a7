import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { Finding, FindingBrief } from '../../src/contract/finding.ts';
import { url } from '../api/client.ts';
import { figure, placeOf, routeOf } from '../lib/words.ts';
import { Badge, FindingBadges, SeverityBadge } from './badges.tsx';
import { Button } from './forms.tsx';

const STEP = 50;

/** A finding in two lines, as every list shows it. */
export function FindingLine({ finding }: { finding: Finding | FindingBrief }): ReactNode {
  const route = 'route' in finding ? finding.route : finding.routes[0];
  return (
    <div className="finding-line">
      <SeverityBadge severity={finding.severity} />
      <div className="finding-text">
        <div className="row tight nowrap">
          <Link to={url`/findings/${finding.id}`} className="clip">
            {finding.title}
          </Link>
          <FindingBadges finding={finding} />
          {finding.chain_id && <Badge>Chain</Badge>}
        </div>
        <div className="finding-place">
          <span className="finding-repo">{finding.repo}</span>
          <span className="mono clip from-start">
            <bdi>{placeOf(finding)}</bdi>
          </span>
        </div>
      </div>
      {route && <span className="finding-route mono clip">{routeOf(route)}</span>}
      <span className="finding-cwe">CWE-{finding.cwe}</span>
    </div>
  );
}

export function FindingLines({ findings }: { findings: (Finding | FindingBrief)[] }): ReactNode {
  const [limit, setLimit] = useState(STEP);
  return (
    <>
      <ul className="lines">
        {findings.slice(0, limit).map((finding) => (
          <li key={finding.id}>
            <FindingLine finding={finding} />
          </li>
        ))}
      </ul>
      {findings.length > limit && (
        <div className="table-foot row">
          <span className="muted">
            {figure(limit)} of {figure(findings.length)}
          </span>
          <Button look="small" onClick={() => setLimit(limit + 5 * STEP)}>
            Show more
          </Button>
        </div>
      )}
    </>
  );
}
