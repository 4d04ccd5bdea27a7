import { Fragment, type ReactNode } from 'react';
import { Link } from 'react-router';
import { figure } from '../lib/words.ts';

export interface Bar {
  name: string;
  value: number;
  to: string;
  /** A class that sets its colour. */
  tone?: string;
}

export function Bars({ bars }: { bars: Bar[] }): ReactNode {
  const most = Math.max(1, ...bars.map(({ value }) => value));
  return (
    <div className="bars">
      {bars.map(({ name, value, to, tone }) => (
        <Fragment key={name}>
          <Link to={to}>{name}</Link>
          <div className={`bar ${tone ?? ''}`}>
            <i style={{ width: `${(100 * value) / most}%`, minWidth: value ? 3 : 0 }} />
          </div>
          <b>{figure(value)}</b>
        </Fragment>
      ))}
    </div>
  );
}
