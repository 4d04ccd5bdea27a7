// Git remotes on loopback, closed when the test file ends.
import { spawn } from 'node:child_process';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { afterEachFile } from './after-file.ts';

const servers: Server[] = [];
afterEachFile(() => {
  for (const server of servers.splice(0)) server.close().closeAllConnections();
});

export async function serveHttp(listener: RequestListener): Promise<string> {
  const server = createServer(listener);
  servers.push(server);
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/**
 * Serves a repo through git's own HTTP backend. With `password` it wants Basic authentication.
 * With `held` it answers nothing until `release` is called; `open` counts the requests that still wait.
 */
export async function serveGit(folder: string, { password = '', held = false } = {}) {
  let release = (): void => {};
  const gate = new Promise<void>((resolve) => {
    release = resolve;
  });
  if (!held) release();
  const remote = { url: '', open: 0, release };
  const origin = await serveHttp(async (request, response) => {
    remote.open++;
    response.on('close', () => remote.open--);
    await gate;
    const given = Buffer.from(request.headers.authorization?.slice('Basic '.length) ?? '', 'base64').toString();
    if (password && !given.endsWith(`:${password}`)) {
      return void response.writeHead(401, { 'www-authenticate': 'Basic realm="git"' }).end();
    }
    const url = new URL(request.url ?? '', 'http://git');
    // As GitLab does for an address without `.git`.
    if (!url.pathname.startsWith('/repo.git/'))
      return void response.writeHead(301, { location: `/repo.git/info/refs${url.search}` }).end();
    const backend = spawn('git', ['http-backend'], {
      env: {
        PATH: process.env.PATH,
        GIT_HTTP_EXPORT_ALL: '1',
        GIT_PROJECT_ROOT: folder,
        GIT_PROTOCOL: String(request.headers['git-protocol'] ?? ''),
        PATH_INFO: url.pathname.replace('/repo.git', '/.git'),
        QUERY_STRING: url.search.slice(1),
        REQUEST_METHOD: request.method,
        CONTENT_TYPE: request.headers['content-type'],
      },
    });
    request.pipe(backend.stdin).on('error', () => {});
    const output = await buffer(backend.stdout);
    const split = output.indexOf('\r\n\r\n');
    const lines = output.subarray(0, split).toString().split('\r\n');
    const { Status = '200', ...headers } = Object.fromEntries(lines.map((line) => line.split(': ')));
    response.writeHead(Number.parseInt(Status, 10), headers).end(output.subarray(split + 4));
  });
  remote.url = `${origin}/repo.git`;
  return remote;
}
