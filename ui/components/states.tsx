import { AlertIcon, CheckCircleIcon, type Icon, InfoIcon, SearchIcon, XCircleIcon } from '@primer/octicons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { ApiError } from '../api/client.ts';
import { inWords } from '../lib/field-names.ts';

interface EmptyProps {
  icon: Icon;
  title: string;
  action?: ReactNode;
  children?: ReactNode;
}

export function Empty({ icon: Glyph, title, action, children }: EmptyProps): ReactNode {
  return (
    <div className="empty">
      <span className="empty-icon">
        <Glyph size={24} />
      </span>
      <p className="empty-title">{title}</p>
      {children && <p className="muted">{children}</p>}
      {action}
    </div>
  );
}

export function Loading(): ReactNode {
  return (
    <div className="skeleton" role="status" aria-label="Loading" aria-busy="true">
      <i />
      <i />
      <i />
      <i />
    </div>
  );
}

export function Spinner(): ReactNode {
  return <i className="spinner" aria-hidden="true" />;
}

export function Failure({ error, onRetry }: { error: Error; onRetry(): unknown }): ReactNode {
  if (error instanceof ApiError && error.status === 404) {
    return (
      <Empty icon={SearchIcon} title="Not found" action={<Link to="/">Go to the overview</Link>}>
        It has been deleted, or the address is wrong.
      </Empty>
    );
  }
  return (
    <div role="alert">
      <Empty
        icon={AlertIcon}
        title="This could not be loaded"
        action={
          <button type="button" onClick={onRetry}>
            Try again
          </button>
        }
      >
        {error.message}
      </Empty>
    </div>
  );
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: Error | null; refetch(): unknown };
  children(data: Data): ReactNode;
}

/** A query's data, or its loading or error state. Data stays on screen when fetching it again fails. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <Failure error={query.error} onRetry={() => query.refetch()} /> : <Loading />;
}

const NOTICE_ICONS = { info: InfoIcon, good: CheckCircleIcon, warn: AlertIcon, bad: XCircleIcon };
export type NoticeTone = keyof typeof NOTICE_ICONS;

export function Notice({ tone = 'info', children }: { tone?: NoticeTone; children: ReactNode }): ReactNode {
  const Glyph = NOTICE_ICONS[tone];
  return (
    <div className={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      <Glyph />
      <div>{children}</div>
    </div>
  );
}

/** Why a change failed, if it did. */
export function Problem({ of }: { of: { error: Error | null } }): ReactNode {
  return of.error && <Notice tone="bad">{inWords(of.error.message)}</Notice>;
}
