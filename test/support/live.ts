import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { conductPentest } from '../../src/app/pentest/conduct.ts';
import { targetFor } from '../../src/app/pentest/live-app.ts';
import { settingsOf } from '../../src/app/pentest/settings.ts';
import type { ScannedRepo } from '../../src/candidates/repo-files.ts';
import { Config } from '../../src/config/schema.ts';
import type { PentestRequest } from '../../src/contract/pentest.ts';
import { parseProfile } from '../../src/target/profile.ts';
import { afterEachFile } from './after-file.ts';

export const EVERYTHING: PentestRequest = { exploit_mode_enabled: true, allow_state_changing_live_probes: true };

const servers: Server[] = [];
afterEachFile(() => {
  for (const server of servers.splice(0)) server.close().closeAllConnections();
});

export type Handler = (
  request: IncomingMessage & { path: string; query: URLSearchParams; body: string },
  response: ServerResponse,
) => unknown;

/** A server on loopback. `log` holds each request as `METHOD /path?query`, and `connections` counts its sockets. */
export async function serve(handler: Handler) {
  const served = { url: '', log: [] as string[], connections: 0, stop: () => server.close().closeAllConnections() };
  const server = createServer(async (request, response) => {
    served.log.push(`${request.method} ${request.url}`);
    const { pathname: path, searchParams: query } = new URL(`http://server${request.url}`);
    handler(Object.assign(request, { path, query, body: await text(request) }), response);
  });
  server.on('connection', () => served.connections++);
  servers.push(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  served.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return served;
}

export function sendJson(response: ServerResponse, body: unknown, status = 200) {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

export function sendHtml(response: ServerResponse, body: string, status = 200) {
  response.writeHead(status, { 'content-type': 'text/html' }).end(body);
}

export interface LiveOptions {
  url: string;
  profile?: object;
  request?: PentestRequest;
  /** A repo to take API descriptions and files from. It is not scanned; `result` stands for that. */
  root?: string;
  result?: Partial<ScannedRepo['result']>;
  browser?: boolean;
  artifactsFolder?: string;
  signal?: AbortSignal;
}

/** Most test servers have no source to show that their GET routes only read, so the profile vouches for them. */
export function liveJob({
  url,
  profile = {},
  request = {},
  root,
  result,
  browser = false,
  artifactsFolder,
  signal,
}: LiveOptions) {
  const config = Config.parse({ pentest: browser ? {} : { chromium_path: '/nonexistent' } });
  const { limits = {} } = profile as { limits?: object };
  const job = {
    profile: parseProfile({ read_only: '/**', ...profile, limits: { ...limits, requests_per_second: 5000 } }, url),
    repos: root
      ? [{ name: 'app', root, result: { findings: [], routes: [], files: [], manifests: [], ...result } }]
      : [],
    settings: settingsOf(request, config),
    ids: { run_id: 'run-1', project_id: 'proj-1' },
    signal: signal ?? new AbortController().signal,
    ...{ config, artifactsFolder, daemonPort: null },
  };
  return { job, target: targetFor(job, job.settings.mode) };
}

/** A scan's result with one route, whose query parameter flows into a sink of this kind. */
export function flowAt(path: string, parameter: string, cap: string) {
  const handler = { path: 'app.js', line: 1, symbol: '' };
  const parameters = [{ name: parameter, location: 'query' }];
  return {
    routes: [
      { method: 'GET', path, framework: 'express', handler, middleware: [], parameters, effect: { kind: 'reads' } },
    ],
    findings: [{ id: 'f-1', cap, ...handler, routes: [{ method: 'GET', path, parameter, location: 'query' }] }],
  };
}

/** A whole pentest with no daemon and no static scan. */
export async function pentest(options: LiveOptions) {
  const { job, target } = liveJob(options);
  const phases: string[] = [];
  const conclusion = await conductPentest({ ...job, onPhase: (_phase, message) => phases.push(message) }, target);
  const names = (status: string) =>
    conclusion.candidates
      .filter((candidate) => candidate.status === status)
      .map(({ check, method, route, parameter }) => [check, method, route, parameter].filter(Boolean).join(' '))
      .sort();
  return { ...conclusion, names, phases, audit: target.gate.audit, requests: target.gate.sent };
}
