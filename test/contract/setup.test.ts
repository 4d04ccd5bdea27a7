import { once } from 'node:events';
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { loadConfig } from '../../src/config/load.ts';
import { assayer } from '../support/command.ts';
import { type DaemonOptions, startDaemon, type TestDaemon } from '../support/daemon.ts';
import { startEmbeddedDaemon } from '../support/embedded-daemon.ts';
import { makeFolder } from '../support/folders.ts';
import { describeWithPrograms } from '../support/programs.ts';
import { expectRefusal } from '../support/refusals.ts';
import { SECRET_SERVICE_PROGRAMS, startSecretService } from '../support/secret-service.ts';

const plain = { ai_runtime: 'none', sandbox_backend: 'process', i_own_this: true };
const local = { ...plain, ai_runtime: 'local-llm', local_llm_url: 'http://127.0.0.1:1/v1' };
const configOf = (daemon: { stateDir: string }) => join(daemon.stateDir, 'assayer.toml');

function startWithoutKeychain(options: DaemonOptions = {}) {
  const env = { DBUS_SESSION_BUS_ADDRESS: `unix:path=${join(makeFolder(), 'no-bus')}`, ...options.env };
  return startDaemon({ ...options, env });
}

async function startModelServer(answer: RequestListener) {
  const server = createServer(answer);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${server.address().port}/v1`;
}
const listModels: RequestListener = (request, response) => {
  response.statusCode = request.url === '/v1/models' ? 200 : 404;
  response.end(JSON.stringify({ object: 'list', data: [{ id: 'small' }] }));
};

test('setup needs no token while pending, takes effect at once, and then needs the token', async () => {
  const daemon = await startWithoutKeychain();
  const config_path = configOf(daemon);
  const status = await daemon.call('GET', '/setup/status', { token: null });
  expect(status.body).toMatchObject({ complete: false, config_path, ai_runtime: 'none', sandbox_backend: 'auto' });

  const reply = await daemon.call('POST', '/setup', { body: local, token: null });
  expect([reply.status, reply.body]).toEqual([200, { ok: true, config_path }]);
  expect(statSync(config_path).mode & 0o777).toBe(0o600);
  expect(readdirSync(daemon.stateDir).filter((name) => name.endsWith('.tmp'))).toEqual([]);
  expect(await daemon.get('/setup/status')).toEqual({
    complete: true,
    config_path,
    ai_runtime: 'local-llm',
    sandbox_backend: 'process',
    local_llm_url: local.local_llm_url,
    has_local_llm_token: false,
    source_code_destination: 'http://127.0.0.1:1',
  });

  expect((await daemon.call('GET', '/setup/status', { token: null })).status).toBe(401);
  for (const path of ['/setup', '/setup/doctor']) {
    expect((await daemon.call('POST', path, { body: plain, token: null })).status).toBe(401);
  }
});

describe('while setup is pending', () => {
  let daemon: TestDaemon;
  beforeAll(async () => {
    daemon = await startWithoutKeychain();
  });
  async function refusal(path: string, body: object, options: object = {}) {
    const reply = await daemon.call('POST', path, { body, token: null, ...options });
    expect(existsSync(configOf(daemon))).toBe(false);
    return [reply.status, reply.body.error.code, reply.body.error.message];
  }

  test.each([
    [{ i_own_this: false }, 'i_own_this'],
    [{ i_own_this: undefined }, 'i_own_this'],
    [{ ai_runtime: 'other' }, 'ai_runtime'],
    [{ sandbox_backend: 'other' }, 'sandbox_backend'],
    [{ ai_runtime: 'anthropic' }, 'hosted_api_key'],
    [{ ai_runtime: 'anthropic', hosted_api_key: ' ' }, 'hosted_api_key'],
    [{ ai_runtime: 'local-llm' }, 'local_llm_url'],
    [{ ai_runtime: 'local-llm', local_llm_url: 'localhost:1' }, 'local_llm_url'],
    [{ ai_runtime: 'local-llm', local_llm_url: 'http://a:b@127.0.0.1:1' }, 'must not hold a password'],
  ])('%j is a 400', async (fields, cause) => {
    expect(await refusal('/setup', { ...plain, ...fields })).toEqual([
      400,
      'bad_request',
      expect.stringContaining(cause),
    ]);
  });

  test('an unreachable keychain is a 500 that names the way round', async () => {
    const body = { ...plain, ai_runtime: 'anthropic', hosted_api_key: 'key-for-the-test' };
    expect(await refusal('/setup', body)).toEqual([500, 'internal', expect.stringContaining('env:NAME')]);
    expect(daemon.stderr()).not.toContain('key-for-the-test');
  });

  test.each(['/setup', '/setup/doctor'])('%s needs the token for a variable, and refuses other sites', async (path) => {
    expect((await refusal(path, { ...local, local_llm_token: ' env:HOME' }))[0]).toBe(401);
    expect((await refusal(path, plain, { headers: { origin: 'http://site.invalid' } }))[0]).toBe(403);
    expect((await refusal(path, plain, { headers: { host: 'site.invalid' } }))[0]).toBe(403);
  });

  async function doctor(fields: object) {
    const reply = await daemon.call('POST', '/setup/doctor', { body: { ...plain, ...fields }, token: null });
    return Object.fromEntries(reply.body.checks.map(({ name, passed, message }) => [name, [passed, message]]));
  }

  test('doctor gives one row for each check', async () => {
    const url = await startModelServer(listModels);
    expect(await doctor({ ...local, local_llm_url: `${url}/`, sandbox_backend: 'auto' })).toEqual({
      'state-dir': [true, expect.stringContaining(daemon.stateDir)],
      git: [true, expect.stringContaining('git version')],
      'ai-local-llm': [true, expect.stringContaining('1 model')],
      sandbox: [true, expect.stringContaining('chosen at scan time')],
    });
  });

  test.each<[string, RequestListener]>([
    ['Start the server', (request) => request.socket.destroy()],
    ['local_llm_token', (_request, response) => response.writeHead(401).end()],
    ['API base', (_request, response) => response.end('<html>')],
    ['answered 302', (_request, response) => response.writeHead(302, { location: '/v1/models' }).end()],
    ['Load one', (_request, response) => response.end('{"data":[]}')],
  ])('doctor says "%s" of a model server that will not do', async (remedy, answer) => {
    const rows = await doctor({ ...local, local_llm_url: await startModelServer(answer) });
    expect(rows['ai-local-llm']).toEqual([false, expect.stringContaining(remedy)]);
  });

  test('doctor says how to mend the keychain and the sandbox, and that process is no isolation', async () => {
    expect(await doctor({ ai_runtime: 'anthropic', sandbox_backend: 'docker' })).toMatchObject({
      'ai-anthropic': [false, expect.stringContaining('env:NAME')],
      sandbox: [false, expect.stringContaining('[sandbox] image')],
    });
    expect((await doctor({})).sandbox).toEqual([true, expect.stringContaining('no isolation')]);
    expect((await refusal('/setup/doctor', { ...plain, sandbox_backend: 'other' }))[0]).toBe(400);
  });
});

test('pending setup needs the token once there is a project', async () => {
  const daemon = await startEmbeddedDaemon();
  await daemon.createProject();
  for (const body of [plain, local])
    expect((await daemon.call('POST', '/setup', { body, token: null })).status).toBe(401);
  expect(await daemon.get('/setup/status')).toMatchObject({ complete: false, sandbox_backend: 'auto' });
  expect(await daemon.post('/setup', plain)).toMatchObject({ ok: true });
});

test('pending setup needs the token when the daemon is bound beyond loopback', async () => {
  const daemon = await startEmbeddedDaemon();
  daemon.app.address.host = '0.0.0.0';
  expect((await daemon.call('GET', '/setup/status', { token: null })).status).toBe(401);
  expect((await daemon.call('POST', '/setup', { body: plain, token: null })).status).toBe(401);
  expect(await daemon.post('/setup', plain)).toMatchObject({ ok: true });
});

test('setup keeps other settings, and a token goes only to the server that it was given for', async () => {
  const config = '# Ours\n[run]\nqueue_capacity = 7\n';
  const daemon = await startWithoutKeychain({ config, env: { MODEL_TOKEN: 'token-for-the-test' } });
  const seen: unknown[] = [];
  const record: RequestListener = (request, response) => {
    seen.push(request.headers.authorization);
    listModels(request, response);
  };
  const [first, second] = [await startModelServer(record), await startModelServer(record)];

  await daemon.post('/setup', { ...local, local_llm_url: first, local_llm_token: 'env:MODEL_TOKEN' });
  await daemon.post('/setup', { ...local, local_llm_url: `${first}/`, local_llm_token: '' });
  for (const local_llm_url of [first, second]) await daemon.post('/setup/doctor', { ...local, local_llm_url });
  expect(seen).toEqual(['Bearer token-for-the-test', undefined]);

  const moved = { ...local, local_llm_url: second };
  await expectRefusal(
    daemon.call('POST', '/setup', { body: moved }),
    400,
    'bad_request',
    /token is for another server/,
  );
  await daemon.post('/setup', { ...moved, local_llm_token: null });
  const { ai } = await loadConfig(configOf(daemon));
  expect([ai.runtime, ai.local_llm_url, ai.local_llm_token_ref]).toEqual(['local-llm', second, undefined]);
  expect(readFileSync(configOf(daemon), 'utf8')).toContain(config);
});

test('a config that cannot be written is a 500', async () => {
  const daemon = await startEmbeddedDaemon();
  mkdirSync(configOf(daemon));
  const reply = await daemon.call('POST', '/setup', { body: plain });
  expect([reply.status, reply.body.error.message]).toEqual([500, expect.stringContaining(configOf(daemon))]);
});

test('--setup-only answers health, setup and events alone', async () => {
  const daemon = await startWithoutKeychain({ args: ['--setup-only'] });
  expect(await daemon.get('/health')).toHaveProperty('version');
  (await daemon.listen()).socket.close();
  expect((await daemon.call('POST', '/setup', { body: plain, token: null })).status).toBe(200);
  expect((await daemon.call('GET', '/projects')).status).toBe(404);
  expect((await daemon.call('POST', '/webhook/git', { body: {} })).status).toBe(404);
});

describeWithPrograms(SECRET_SERVICE_PROGRAMS, 'with a Secret Service', () => {
  test('secrets go to the keychain and nowhere else, and doctor finds them there', async () => {
    const service = await startSecretService();
    onTestFinished(() => service.stop());
    const daemon = await startDaemon({ env: service.env });
    await daemon.post('/setup', { ...local, local_llm_token: 'stored-token' });
    await daemon.post('/setup', { ...plain, ai_runtime: 'anthropic', anthropic_api_key: 'stored-key\n' });

    const { ai } = await loadConfig(configOf(daemon));
    const stored = [ai.local_llm_token_ref, ai.api_key_ref].map((ref) => service.lookup(ref.replace('keychain:', '')));
    expect(stored).toEqual(['stored-token', 'stored-key']);
    expect(readFileSync(configOf(daemon), 'utf8') + daemon.stdout() + daemon.stderr()).not.toContain('stored-');
    const { status, stdout } = assayer(daemon.stateDir, ['doctor', '--state-dir', '.'], service.env);
    expect([status, stdout]).toEqual([0, expect.stringMatching(/ok +ai-anthropic +The API key can be read/)]);
  });
});

describe('assayer doctor', () => {
  const doctor = (stateDir: string, env = {}) => {
    const { status, stdout } = assayer(makeFolder(), ['doctor', '--state-dir', stateDir, '--format', 'json'], env);
    const failed = JSON.parse(stdout).checks.filter(({ passed }) => !passed);
    return { status, ...Object.fromEntries(failed.map(({ name, message }) => [name, message])) };
  };

  test('passes on a new install, and creates nothing', () => {
    const parent = makeFolder();
    expect(doctor(join(parent, 'state'))).toEqual({ status: 0 });
    expect(readdirSync(parent)).toEqual([]);
  });

  test('reads the folders of models', () => {
    const config = { 'assayer.toml': 'run.model_dirs = ["models"]' };
    expect(doctor(makeFolder(config))).toEqual({ status: 1, models: expect.stringContaining('is not a folder') });
    expect(doctor(makeFolder({ ...config, 'models/a.yaml': 'library: A' })).models).toContain('a.yaml');
    expect(doctor(makeFolder({ ...config, 'models/a.yaml': 'library: A\nlanguage: golang' })).models).toContain(
      'golang',
    );
    expect(doctor(makeFolder({ ...config, 'models/a.yaml': 'library: A\nlanguage: go' }))).toEqual({ status: 0 });
  });

  test('says how to mend each failure', () => {
    const config = 'ai.runtime = "codex"\nsandbox.backend = "gvisor"\ntriggers.webhook_secret_ref = "env:UNSET"';
    const stateDir = makeFolder({ 'assayer.toml': config });
    chmodSync(stateDir, 0o755);
    expect(doctor(stateDir, { PATH: makeFolder() })).toEqual({
      status: 1,
      'state-dir': expect.stringContaining('chmod 700'),
      git: expect.stringContaining('Install it'),
      'ai-codex': expect.stringContaining('Install it'),
      sandbox: expect.stringContaining('Install the runsc package'),
      webhook: expect.stringContaining("Set it in the daemon's environment"),
    });
  });

  test.each([
    ['[sandbox]\nbackedn = "auto"', 'sandbox.backend'],
    ['[[triggers.schedules]]\ncron = "0 25 * * *"', 'triggers.schedules[0].cron: must be a cron pattern'],
    ['[[triggers.schedules]]\ncron = "0 0 30 2 *"', 'triggers.schedules[0].cron: must be a cron pattern'],
    ['[[triggers.schedules]]\ncron = "@daily"\ntimezone = "Paris"', 'triggers.schedules[0].timezone: must be'],
  ])('reports the faulty config %j', (config, cause) => {
    const stateDir = makeFolder();
    writeFileSync(join(stateDir, 'assayer.toml'), config);
    expect(doctor(stateDir, { PATH: makeFolder() })).toMatchObject({
      status: 1,
      config: expect.stringContaining(cause),
    });
  });
});
