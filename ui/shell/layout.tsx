import {
  GearIcon,
  HomeIcon,
  InboxIcon,
  LockIcon,
  PackageIcon,
  PlayIcon,
  ProjectIcon,
  ShieldIcon,
  UploadIcon,
  WorkflowIcon,
} from '@primer/octicons-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Link, NavLink, Outlet, useLocation, useNavigate } from 'react-router';
import type { Run } from '../../src/contract/run.ts';
import type { SetupStatus } from '../../src/contract/setup.ts';
import { connection, followEvents } from '../api/live.ts';
import { useApi, useOverview } from '../api/queries.ts';
import { Brand } from '../components/brand.tsx';
import { Notice } from '../components/states.tsx';
import { Toast } from '../components/toast.tsx';
import { useShortcuts } from '../lib/shortcuts.ts';
import { useStore } from '../lib/store.ts';
import { figure, totalOf } from '../lib/words.ts';
import { ReasonDialog } from '../pages/findings/reason-dialog.tsx';
import { CrashGuard } from './crash-guard.tsx';
import { ShortcutsDialog } from './shortcuts-dialog.tsx';

const SECTIONS = [
  { to: '/', name: 'Overview', key: 'o', Icon: HomeIcon },
  { to: '/findings', name: 'Findings', key: 'f', Icon: ShieldIcon },
  { to: '/dependencies', name: 'Dependencies', key: 'd', Icon: PackageIcon },
  { to: '/projects', name: 'Projects', key: 'p', Icon: ProjectIcon },
  { to: '/runs', name: 'Runs', key: 'r', Icon: PlayIcon },
  { to: '/chains', name: 'Chains', key: 'c', Icon: WorkflowIcon },
  { to: '/quarantine', name: 'Quarantine', key: 'q', Icon: InboxIcon },
  { to: '/settings', name: 'Settings', key: 's', Icon: GearIcon },
];

function Navigation(): ReactNode {
  const overview = useOverview().data;
  const running = useApi<Run[]>('/runs?status=Running').data;
  const counts: Record<string, number | undefined> = {
    '/findings': overview && totalOf(overview.open),
    '/quarantine': overview?.quarantined,
    '/runs': running?.length,
  };
  return (
    <nav aria-label="Sections">
      {SECTIONS.map(({ to, name, Icon }) => (
        <NavLink key={to} to={to} end={to === '/'}>
          <Icon />
          <span className="name">{name}</span>
          {counts[to] ? <span className="counter">{figure(counts[to])}</span> : null}
        </NavLink>
      ))}
    </nav>
  );
}

function SourceDestination(): ReactNode {
  const setup = useApi<SetupStatus>('/setup/status').data;
  if (!setup) return null;
  const destination = setup.source_code_destination;
  return (
    <Link to="/settings" className="destination">
      {destination ? <UploadIcon /> : <LockIcon />}
      {destination ? `Source given to AI goes to ${destination}` : 'Source stays on this machine'}
    </Link>
  );
}

export function Layout({ token }: { token: string }): ReactNode {
  const navigate = useNavigate();
  const { pathname } = useLocation();
  const [showsShortcuts, setShowsShortcuts] = useState(false);
  const isLost = useStore(connection) === 'lost';
  useEffect(() => followEvents(token), [token]);
  useShortcuts({
    '?': () => setShowsShortcuts(true),
    ...Object.fromEntries(SECTIONS.map(({ key, to }) => [`g ${key}`, () => navigate(to)])),
  });
  // Each page starts with fresh state; the tabs of one page share theirs.
  const page = pathname.split('/').slice(0, 3).join('/');
  return (
    <div className="shell">
      <a className="skip" href="#main">
        Skip to the content
      </a>
      <header className="sidebar">
        <Link to="/" className="home">
          <Brand />
        </Link>
        <Navigation />
        <div className="sidebar-foot">
          <SourceDestination />
          <button type="button" className="plain" onClick={() => setShowsShortcuts(true)}>
            <kbd>?</kbd> Keyboard shortcuts
          </button>
        </div>
      </header>
      <main id="main" tabIndex={-1}>
        {isLost && (
          <Notice tone="warn">
            The connection to the daemon is lost, so this page may be out of date. Reconnecting…
          </Notice>
        )}
        <CrashGuard key={page}>
          <Outlet />
        </CrashGuard>
      </main>
      <Toast />
      <ReasonDialog />
      {showsShortcuts && <ShortcutsDialog sections={SECTIONS} onClose={() => setShowsShortcuts(false)} />}
    </div>
  );
}
