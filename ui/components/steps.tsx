import { CheckCircleFillIcon, CircleIcon, DotFillIcon } from '@primer/octicons-react';
import type { ReactNode } from 'react';
import { Spinner } from './states.tsx';

/** Steps before `current` are done. With `working`, the current one spins. */
export function Steps({
  label,
  names,
  current,
  working,
}: {
  label: string;
  names: string[];
  current: number;
  working?: boolean;
}): ReactNode {
  const markOf = (index: number): ReactNode => {
    if (index === current) return working ? <Spinner /> : <DotFillIcon size={14} />;
    return index < current ? <CheckCircleFillIcon size={14} /> : <CircleIcon size={14} />;
  };
  return (
    <ol className="steps" aria-label={label}>
      {names.map((name, index) => (
        <li
          key={name}
          className={index < current ? 'done' : undefined}
          aria-current={index === current ? 'step' : undefined}
        >
          {markOf(index)}
          {name}
        </li>
      ))}
    </ol>
  );
}
