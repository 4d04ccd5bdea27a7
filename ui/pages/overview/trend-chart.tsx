import type { ReactNode } from 'react';
import type { Overview } from '../../../src/contract/overview.ts';
import { figure, SEVERITIES, totalOf } from '../../lib/words.ts';

const dates = new Intl.DateTimeFormat('en', { month: 'short', day: 'numeric' });

export function TrendChart({ trend }: { trend: Overview['trend'] }): ReactNode {
  const totals = trend.map(({ open }) => totalOf(open));
  const most = Math.max(1, ...totals);
  const firstDay = dates.format(trend[0]?.day_starts_at);
  return (
    <div
      className="trend"
      role="img"
      aria-label={`Open findings each day: ${totals[0]} on ${firstDay}, ${totals.at(-1)} today.`}
    >
      <small className="trend-scale">
        <span>{figure(most)}</span>
        <span>0</span>
      </small>
      <div className="trend-days">
        {trend.map(({ day_starts_at, open }) => (
          <div
            key={day_starts_at}
            title={`${dates.format(day_starts_at)}: ${SEVERITIES.map((severity) => `${figure(open[severity])} ${severity.toLowerCase()}`).join(', ')}`}
          >
            {SEVERITIES.toReversed().map((severity) => (
              <i key={severity} className={severity} style={{ height: `${(100 * open[severity]) / most}%` }} />
            ))}
          </div>
        ))}
      </div>
      <small className="trend-dates row spread">
        <span>{firstDay}</span>
        <span>Today</span>
      </small>
    </div>
  );
}
