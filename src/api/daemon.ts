import { type AddressInfo, isIPv6 } from 'node:net';
import type { App } from '../app/app.ts';
import { scheduleAdvisoryUpdates } from '../app/dependencies/refresh.ts';
import { type AppOptions, openApp } from '../app/open-app.ts';
import { deliverUntilClosed } from '../app/outgoing/deliver.ts';
import { startRetention } from '../app/retention/retention.ts';
import { startSchedules } from '../app/triggers/schedules.ts';
import { codeOf } from '../platform/errors.ts';
import { ALL_ROUTES, WIZARD_ROUTES } from './routes.ts';
import { createServer } from './server.ts';

export interface Daemon {
  app: App;
  url: string;
  /** A new link that logs one browser in. */
  loginLink(): string;
  /** A graceful exit. The API keeps answering, and refusing new runs, until the runs have ended. */
  close(hurry?: AbortSignal): Promise<void>;
}

export async function startDaemon(options: AppOptions): Promise<Daemon> {
  const { app, drain, release } = await openApp(options);
  const api = await createServer(app, options.setupOnly ? WIZARD_ROUTES : ALL_ROUTES).catch(async (error: unknown) => {
    await drain();
    await release();
    throw error;
  });
  let swept = Promise.resolve();
  let delivered = Promise.resolve();
  const close = async (hurry?: AbortSignal): Promise<void> => {
    await drain(hurry);
    await api.close();
    await swept;
    await delivered;
    await release();
  };
  const { host, port } = app.address;
  try {
    await api.listen({ host, port });
  } catch (error) {
    await close();
    throw codeOf(error) === 'EADDRINUSE' ? new Error(`Port ${port} of ${host} is in use. Give another --port.`) : error;
  }
  app.address.port = (api.server.address() as AddressInfo).port;
  if (!options.setupOnly) startSchedules(app);
  if (!options.setupOnly) scheduleAdvisoryUpdates(app);
  if (!options.setupOnly) swept = startRetention(app);
  if (!options.setupOnly) delivered = deliverUntilClosed(app);
  const reachable = { '0.0.0.0': '127.0.0.1', '::': '::1' }[host] ?? host;
  const url = `http://${isIPv6(reachable) ? `[${reachable}]` : reachable}:${app.address.port}`;
  return { app, url, loginLink: () => `${url}/#login=${app.access.issueLoginCode()}`, close };
}
