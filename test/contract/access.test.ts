import { statSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { validate } from '@readme/openapi-parser';
import { beforeAll, describe, expect, test } from 'vitest';
import { version } from '../../src/platform/package-files.ts';
import { startDaemon, type TestDaemon } from '../support/daemon.ts';
import { makeFolder } from '../support/folders.ts';
import { expectRefusal } from '../support/refusals.ts';

let daemon: TestDaemon;
beforeAll(async () => {
  const config = '[server]\nlog_level = "debug"\nallowed_hosts = ["assayer.example"]\n';
  const configFile = join(makeFolder({ 'assayer.toml': config }), 'assayer.toml');
  daemon = await startDaemon({ stateDir: join(makeFolder(), 'new', 'state'), args: ['--config', configFile] });
});

describe('the token', () => {
  test('health needs none', async () => {
    expect(await daemon.call('GET', '/health', { token: null })).toMatchObject({
      status: 200,
      body: { status: 'ok', version },
    });
  });

  test('is made on the first launch, for its owner alone', () => {
    expect(daemon.token).toMatch(/^[0-9a-f]{64}$/);
    expect(statSync(join(daemon.stateDir, 'auth_token')).mode & 0o777).toBe(0o600);
    expect(statSync(daemon.stateDir).mode & 0o777).toBe(0o700);
    expect(daemon.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  });

  test('guards every route of the API but health and login', async () => {
    const { paths } = await daemon.get('/openapi.json');
    const open = [];
    for (const [path, operations] of Object.entries<object>(paths).filter(([path]) => path.startsWith('/api/'))) {
      for (const method of Object.keys(operations)) {
        const reply = await daemon.call(method.toUpperCase(), path.replace(/\{\w+\}/g, 'x'), { token: null });
        if (reply.status !== 401 || reply.body.error.code !== 'unauthorized') open.push(path);
      }
    }
    expect(open.sort()).toEqual(['/api/v1/health', '/api/v1/login']);
  });

  test('is taken from the header or the query, and a wrong one from neither', async () => {
    expect((await daemon.call('GET', `/projects?token=${daemon.token}`, { token: null })).status).toBe(200);
    for (const wrong of ['0'.repeat(64), daemon.token.slice(1), `${daemon.token}0`, '']) {
      await expectRefusal(daemon.call('GET', '/projects', { token: wrong }), 401, 'unauthorized');
      await expectRefusal(daemon.call('GET', `/projects?token=${wrong}`, { token: null }), 401, 'unauthorized');
    }
    await expectRefusal(daemon.call('GET', '/api/v1/%70rojects', { token: null }), 401, 'unauthorized');
  });

  test('the printed link gives it once', async () => {
    const code = /#login=(\w+)/.exec(daemon.stdout())?.[1];
    const login = (body: object) => daemon.call('POST', '/login', { token: null, body });
    await expectRefusal(login({ code: 'guess' }), 401, 'unauthorized');
    expect((await login({ code })).body).toEqual({ token: daemon.token });
    await expectRefusal(login({ code }), 401, 'unauthorized');
  });

  test('reaches no output, reply or link', async () => {
    await daemon.createProject();
    await daemon.createProject();
    const paths = ['/projects?limit=1&', '/nowhere?', '/runs?status=x&', '/projects/%zz?'];
    const replies = await Promise.all(paths.map((path) => daemon.call('GET', `${path}token=${daemon.token}`)));
    (await daemon.listen(`?token=${daemon.token}`, {})).socket.close();
    expect(replies[0].headers.link).toContain('cursor=');
    expect(daemon.stderr()).toContain('GET /api/v1/projects');
    expect(JSON.stringify(replies) + daemon.stdout() + daemon.stderr()).not.toContain(daemon.token);
    expect(daemon.stdout()).toContain('source code stays on this machine');
  });
});

describe('Host and Origin', () => {
  test.each(['evil.example', 'localhost.evil.example', '127.0.0.1.evil.example', 'evil.example@localhost'])(
    'Host %s is refused, on health too',
    async (host) => {
      await expectRefusal(daemon.call('GET', '/health', { headers: { host } }), 403, 'forbidden', /allowed_hosts/);
    },
  );

  test.each(['https://evil.example', 'null', 'http://127.0.0.1:1', 'https://assayer.example:8443'])(
    'Origin %s is refused, with the token too',
    async (origin) => {
      const reply = daemon.call('POST', '/projects', { headers: { origin }, body: { name: 'cross-site' } });
      await expectRefusal(reply, 403, 'forbidden');
      await expect(daemon.listen(`?token=${daemon.token}`, { origin })).rejects.toThrow('403');
    },
  );

  test('its own pages, a tunnel and a named proxy pass', async () => {
    for (const headers of [
      { origin: daemon.url },
      { host: 'localhost:9000', origin: 'http://localhost:9000' },
      { host: '[::1]:9000' },
      { host: 'Assayer.Example', origin: 'https://assayer.example' },
      { origin: 'https://assayer.example' },
    ]) {
      expect((await daemon.call('GET', '/projects', { headers })).status).toBe(200);
    }
  });
});

describe('errors use the envelope', () => {
  test('for an unknown route or method', async () => {
    await expectRefusal(daemon.call('GET', '/nowhere'), 404, 'not_found');
    await expectRefusal(daemon.call('PUT', '/projects'), 404, 'not_found', /takes GET, POST/);
    await expectRefusal(daemon.call('GET', '/projects/%zz'), 400, 'bad_request');
    await expectRefusal(daemon.call('GET', `/projects/${'a'.repeat(5000)}%00`), 404, 'not_found');
  });

  test.each([
    ['broken JSON', '{"name":', /JSON/],
    ['no body', '', /body/],
    ['an array', '[]', /body/],
    ['a wrong type', '{"name":true}', /^name:/],
    ['a NUL', '{"name":"a\\u0000b"}', /NUL/],
    ['deep nesting', `{"name":"deep","env_config":${'['.repeat(200_000)}${']'.repeat(200_000)}}`, /deep/],
  ])('for %s', async (_title, body, message) => {
    await expectRefusal(daemon.call('POST', '/projects', { body }), 400, 'bad_request', message);
  });

  test('for a body that is not JSON, or is too large', async () => {
    const form = { body: 'name=a', headers: { 'content-type': 'application/x-www-form-urlencoded' } };
    await expectRefusal(daemon.call('POST', '/projects', form), 400, 'bad_request', /application\/json/);
    const body = { name: 'large', env_config: 'x'.repeat(1024 * 1024) };
    await expectRefusal(daemon.call('POST', '/projects', { body }), 413, 'bad_request', /1048576/);
  });

  test('for what is not HTTP', async () => {
    const socket = connect(Number(new URL(daemon.url).port), '127.0.0.1');
    socket.write('nonsense\r\n\r\n');
    expect(await text(socket)).toMatch(/^HTTP\/1.1 400 .*\{"error":\{"code":"bad_request"/s);
  });
});

test('an offer to upgrade to HTTP/2 is ignored, and the request is served', async () => {
  const body = '{"name":"from java"}';
  const socket = connect(Number(new URL(daemon.url).port), '127.0.0.1');
  const headers = [
    ...['Host: localhost', `Authorization: Bearer ${daemon.token}`, 'Connection: Upgrade, close', 'Upgrade: h2c'],
    ...['Content-Type: application/json', `Content-Length: ${body.length}`],
  ];
  socket.write(`POST /api/v1/projects HTTP/1.1\r\n${headers.join('\r\n')}\r\n\r\n${body}`);
  expect(await text(socket)).toMatch(/^HTTP\/1.1 200 .*"name":"from java"/s);
});

test('openapi.json is a valid description that names the error envelope', async () => {
  const document = await daemon.get('/openapi.json');
  expect(await validate(structuredClone(document))).toMatchObject({ valid: true });
  const { requestBody, responses } = document.paths['/api/v1/projects'].post;
  expect(requestBody.content['application/json'].schema.required).toEqual(['name']);
  expect(responses['4XX'].content['application/json'].schema).toEqual({ $ref: '#/components/schemas/Error' });
});
