// Keeps web pages away from the daemon, and callers without the token.
import { isIP } from 'node:net';
import type { FastifyRequest } from 'fastify';
import type { App } from '../app/app.ts';
import { ServiceError } from '../contract/errors.ts';

export function isLoopback(host: string): boolean {
  return ['localhost', '::1', '[::1]'].includes(host) || (isIP(host) === 4 && host.startsWith('127.'));
}

function parseUrl(text: string): URL | null {
  return URL.canParse(text) ? new URL(text) : null;
}

/** A page that rebinds its own name to our address still sends that name. The port proves nothing either way. */
function isTrustedHost(app: App, host: URL): boolean {
  if (isLoopback(host.hostname) || host.hostname === app.address.host.toLowerCase()) return true;
  if (!isLoopback(app.address.host) && isIP(host.hostname.replace(/^\[|\]$/g, ''))) return true;
  return app.config.server.allowed_hosts.some((allowed) => parseUrl(`http://${allowed}`)?.hostname === host.hostname);
}

/** Another port of the same machine is another site: it may be the very app under test. */
function isTrustedOrigin(app: App, origin: URL | null, host: URL): boolean {
  if (!origin || !/^https?:$/.test(origin.protocol)) return false;
  if (origin.host === host.host) return true;
  if (isLoopback(origin.hostname) && origin.port === String(app.address.port)) return true;
  return app.config.server.allowed_hosts.some(
    (allowed) => parseUrl(`${origin.protocol}//${allowed}`)?.host === origin.host,
  );
}

function requireTrustedSite(app: App, { headers }: FastifyRequest): void {
  const host = /^[\w.:[\]-]+$/.test(headers.host ?? '') ? parseUrl(`http://${headers.host}`) : null;
  const advice = 'To reach the daemon through a proxy, name it in [server] allowed_hosts.';
  if (!host || !isTrustedHost(app, host)) throw new ServiceError('forbidden', `This Host is not allowed. ${advice}`);
  if (headers.origin !== undefined && !isTrustedOrigin(app, parseUrl(headers.origin), host)) {
    throw new ServiceError('forbidden', `This Origin is not allowed. ${advice}`);
  }
}

export function requireToken(app: App, request: FastifyRequest): void {
  const fromHeader = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
  // From the URL itself, since validation drops the parameters that a route does not declare.
  const fromQuery = new URLSearchParams(request.url.split('?')[1]).get('token');
  if ([fromHeader, fromQuery].some((token) => token && app.access.accepts(token))) return;
  throw new ServiceError('unauthorized', 'Send the token from auth_token in the state directory as a Bearer token.');
}

export function guardRequest(app: App, request: FastifyRequest): void {
  const { access } = request.routeOptions.config;
  if (access === 'signed') return;
  requireTrustedSite(app, request);
  if (access !== 'public') requireToken(app, request);
}
