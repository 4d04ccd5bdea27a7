import websocket from '@fastify/websocket';
import fastify, { type FastifyBaseLogger, type HTTPMethods, LogController } from 'fastify';
import { serializerCompiler, validatorCompiler, type ZodTypeProvider } from 'fastify-type-provider-zod';
import type { App } from '../app/app.ts';
import { ServiceError } from '../contract/errors.ts';
import type { Api, Routes } from './api.ts';
import { refuseConnection, sendError } from './errors.ts';
import { closeSockets } from './events.ts';
import { guardRequest } from './guards.ts';
import { describeRoutes } from './openapi.ts';
import { refuseUnknownInput } from './unknown-input.ts';
import { WebSocketUpgradesOnly } from './upgrades.ts';

const MAX_BODY_BYTES = 1024 * 1024;
const METHODS: HTTPMethods[] = ['GET', 'POST', 'PATCH', 'DELETE'];

/** A route may override these. */
const REPLY_HEADERS = {
  'cache-control': 'no-store',
  'content-security-policy': "default-src 'none'; frame-ancestors 'none'",
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
};

/** An empty body is no body, whatever its type: clients often set the header on every request. */
function acceptJson(api: Api): void {
  // `__proto__` becomes a key like any other. Validation copies only the fields that a schema names.
  const parseJson = api.getDefaultJsonParser('ignore', 'ignore');
  api.decorateRequest('bodyText', '');
  api.removeAllContentTypeParsers();
  api.addContentTypeParser<string>('application/json', { parseAs: 'string' }, (request, body, done) => {
    request.bodyText = body;
    return body === '' ? done(null, undefined) : parseJson(request, body, done);
  });
  api.addContentTypeParser<Buffer>('*', { parseAs: 'buffer' }, (_request, body, done) =>
    done(body.length === 0 ? null : new ServiceError('bad_request', 'Send JSON, with Content-Type: application/json.')),
  );
}

function refuseUnknownRoutes(api: Api): void {
  api.setNotFoundHandler(async (request, reply) => {
    const [path = ''] = request.url.split('?');
    const allowed = METHODS.filter((method) => api.findRoute({ method, url: path })).join(', ');
    const hint = allowed ? ` That path takes ${allowed}.` : '';
    return sendError(
      new ServiceError('not_found', `There is no route ${request.method} ${path}.${hint}`),
      request,
      reply,
    );
  });
}

export async function createServer(app: App, resources: Routes[]): Promise<Api> {
  const api: Api = fastify({
    // Fastify's own notices repeat what `serve` prints.
    loggerInstance: app.log.child(
      {},
      { level: app.log.level === 'info' ? 'warn' : app.log.level },
    ) as FastifyBaseLogger,
    // A logged URL could hold the token.
    logController: new LogController({ disableRequestLogging: true }),
    bodyLimit: MAX_BODY_BYTES,
    http: { IncomingMessage: WebSocketUpgradesOnly },
    requestTimeout: 120_000,
    return503OnClosing: false,
    forceCloseConnections: true,
    routerOptions: { maxParamLength: 16_384 },
    frameworkErrors: (_error, request, reply) =>
      sendError(new ServiceError('bad_request', 'The URL is malformed.'), request, reply),
    clientErrorHandler: refuseConnection,
  }).withTypeProvider<ZodTypeProvider>();
  api.setValidatorCompiler(validatorCompiler);
  api.setSerializerCompiler(serializerCompiler);
  api.setErrorHandler(sendError);
  acceptJson(api);
  await api.register(websocket, {
    options: { maxPayload: MAX_BODY_BYTES, autoPong: false },
    preClose: () => closeSockets(api.websocketServer.clients),
    errorHandler: (_error, socket) => socket.terminate(),
  });
  await describeRoutes(api);
  api.addHook('onRequest', async (request, reply) => {
    reply.headers(REPLY_HEADERS);
    guardRequest(app, request);
  });
  api.addHook('preValidation', async (request) => refuseUnknownInput(request));
  api.addHook('onResponse', async (request, reply) => {
    const route = `${request.method} ${request.routeOptions.url ?? '(no route)'}`;
    request.log.debug({ route, status: reply.statusCode, elapsed_ms: Math.round(reply.elapsedTime) }, 'Request');
  });
  // Not on response: that never comes if the client has left, and its change was made all the same.
  api.addHook('onSend', async ({ method, routeOptions, headers }, reply) => {
    if (method !== 'GET' && method !== 'HEAD' && reply.statusCode < 300 && !routeOptions.config.changesNothing)
      app.bus.announceChange(headers['x-assayer-client']?.toString());
  });
  refuseUnknownRoutes(api);
  for (const routes of resources) await api.register(async (scope) => routes(scope.withTypeProvider(), app));
  return api;
}
