import { type ReactNode, useEffect } from 'react';
import { Link, NavLink } from 'react-router';

interface PageProps {
  title: string;
  /** The pages above this one, as name and address. */
  trail?: [name: string, to: string][];
  lead?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Assayer`;
  }, [title]);
}

export function Page({ title, trail, lead, actions, children }: PageProps): ReactNode {
  useTitle(title);
  useEffect(() => void scrollTo(0, 0), []);
  return (
    <div className="page">
      <div className="page-head">
        <div className="page-title">
          {trail && (
            <nav aria-label="Breadcrumb" className="trail">
              {trail.map(([name, to]) => (
                <Link key={to} to={to}>
                  {name}
                </Link>
              ))}
            </nav>
          )}
          <h1>{title}</h1>
          {lead && <div className="lead row">{lead}</div>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </div>
      {children}
    </div>
  );
}

interface CardProps {
  title?: ReactNode;
  actions?: ReactNode;
  /** For a table or a list, which brings its own padding. */
  flush?: boolean;
  children: ReactNode;
}

export function Card({ title, actions, flush, children }: CardProps): ReactNode {
  return (
    <section className="card">
      {title && (
        <div className="card-head">
          <h2>{title}</h2>
          {actions && <div className="row">{actions}</div>}
        </div>
      )}
      {flush ? children : <div className="card-body stack">{children}</div>}
    </section>
  );
}

/** `tabs` maps the last segment of each address, empty for the first tab, to its name. */
export function Tabs({ base, tabs }: { base: string; tabs: Record<string, string> }): ReactNode {
  return (
    <nav className="tabs" aria-label="Parts of this page">
      {Object.entries(tabs).map(([segment, name]) => (
        <NavLink key={segment} to={segment ? `${base}/${segment}` : base} end>
          {name}
        </NavLink>
      ))}
    </nav>
  );
}

export function Facts({ facts }: { facts: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="facts">
      {Object.entries(facts).map(([name, value]) =>
        value ? (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ) : null,
      )}
    </dl>
  );
}

interface StatProps {
  name: string;
  value: string;
  note?: string;
  to?: string;
  tone?: 'proved';
}

export function Stat({ name, value, note, to, tone }: StatProps): ReactNode {
  const content = (
    <>
      <span className="muted">{name}</span>
      <strong className={tone}>{value}</strong>
      {note && <small>{note}</small>}
    </>
  );
  return to ? (
    <Link className="stat" to={to}>
      {content}
    </Link>
  ) : (
    <div className="stat">{content}</div>
  );
}
