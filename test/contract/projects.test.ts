import { beforeAll, expect, test } from 'vitest';
import { Project } from '../../src/contract/project.ts';
import { startDaemon, type TestDaemon } from '../support/daemon.ts';
import { expectRefusal } from '../support/refusals.ts';

let daemon: TestDaemon;
beforeAll(async () => {
  daemon = await startDaemon();
});

test('a project is created, listed and read', async () => {
  const env_config = { z: [1, null, 'a\0b'], a: { nested: false } };
  const project = Project.strict().parse(await daemon.post('/projects', { name: 'Café Shop!', env_config }));
  expect(project).toMatchObject({ name: 'Café Shop!', description: null, target_base_url: null });
  expect(project.id).toBe(`proj-cafe-shop-${project.created_at.toString(16)}`);
  expect(project.env_config_json).toBe(JSON.stringify(env_config));
  expect(await daemon.get(`/projects/${project.id}`)).toEqual(project);
  expect(await daemon.get('/projects')).toContainEqual(project);
});

test('env_config is kept as it was written', async () => {
  const text = '{"b":9007199254740993,"2":1.0,"1":[{"__proto__":{"a":"} \\" ,"}}],"constructor":1e400}';
  const project = await daemon.post(
    '/projects',
    `{ "env_config" : ${text.replace('"2":', '\n "2" : ')}, "name": "verbatim" }`,
  );
  expect(project.env_config_json).toBe(text);
  expect((await daemon.patch(`/projects/${project.id}`, `{"env_config":[${text}]}`)).env_config_json).toBe(`[${text}]`);
});

test.each([
  ['pentest', { dry_run: true }, /^dry_run: unknown field. Did you mean "exploit_dry_run"/],
  ['pentest?exploit_dry_run=true', undefined, /unknown query parameter. Did you mean the body field "exploit_dry_run"/],
  ['imports?Partial=true', {}, /^Partial: unknown query parameter. Did you mean "partial"/],
  ['scan', { repo: 'a' }, /^repo: unknown field. Did you mean the query parameter "repo"/],
])('POST %s with %j is refused, and starts nothing', async (path, body, message) => {
  const { id } = await daemon.createProject();
  await expectRefusal(daemon.call('POST', `/projects/${id}/${path}`, { body }), 400, 'bad_request', message);
  expect(await daemon.get(`/runs?status=All&project_id=${id}&unknown=1`)).toEqual([]);
});

test('every route that changes things refuses an unknown parameter, and takes the token as one', async () => {
  const { paths } = await daemon.get('/openapi.json');
  const lenient: string[] = [];
  for (const [path, methods] of Object.entries(paths)) {
    for (const method of Object.keys(methods).filter((name) => name !== 'get')) {
      const { text } = await daemon.call(method.toUpperCase(), `${path.replace(/\{\w+\}/g, 'none')}?force=1`);
      if (!text.includes('force: unknown query parameter')) lenient.push(path);
    }
  }
  expect(lenient.sort()).toEqual(['/api/v1/projects/{id}/repos/test', '/api/v1/setup/doctor', '/webhook/git']);
  const reply = await daemon.call('POST', `/projects?token=${daemon.token}`, {
    body: { name: 'by query' },
    token: null,
  });
  expect(reply.status).toBe(200);
});

test('an empty or duplicate name is refused, even in a race', async () => {
  for (const name of ['', '  '])
    await expectRefusal(daemon.call('POST', '/projects', { body: { name } }), 400, 'bad_request');
  const replies = await Promise.all(
    [1, 2, 3, 4].map(() => daemon.call('POST', '/projects', { body: { name: 'twin' } })),
  );
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 400, 400, 400]);
  await expectRefusal(daemon.call('POST', '/projects', { body: { name: 'twin ' } }), 400, 'bad_request', /already/);
});

test('names with one slug get distinct ids, and stay text', async () => {
  const names = ['日本', '中文', "'; --", '<>'];
  const projects = await Promise.all(names.map((name) => daemon.post('/projects', { name })));
  expect(projects.map(({ name }) => name)).toEqual(names);
  expect(new Set(projects.map(({ id }) => id)).size).toBe(4);
  for (const { id } of projects) expect(id).toMatch(/^proj-project-[0-9a-f]+$/);
});

test('a patch leaves an omitted field, clears a null one and sets a value', async () => {
  const { id } = await daemon.createProject({
    description: 'note',
    target_base_url: 'http://127.0.0.1:1',
    env_config: 1,
  });
  const patch = async (body: object) => {
    const { description, target_base_url, env_config_json } = await daemon.patch(`/projects/${id}`, body);
    return [description, target_base_url, env_config_json];
  };
  expect(await patch({})).toEqual(['note', 'http://127.0.0.1:1', '1']);
  expect(await patch({ description: null, env_config: false })).toEqual([null, 'http://127.0.0.1:1', 'false']);
  expect(await patch({ description: '', target_base_url: null, env_config: null })).toEqual(['', null, null]);
});

test('a project without repos scans to a finished run with nothing in it', async () => {
  const run = await daemon.scan((await daemon.createProject()).id);
  expect(run).toMatchObject({ status: 'Finished', repos: [], error: null });
  const kinds = (await daemon.eventsOf(run.id)).map(({ kind }) => kind);
  expect(kinds).toEqual(['RunStarted', 'ProjectStarted', 'ProjectFinished', 'RunFinished']);
});

test('a deleted project is not found by any route', async () => {
  const { id } = await daemon.createProject();
  expect(await daemon.ok('DELETE', `/projects/${id}`)).toEqual({ ok: true, message: expect.any(String) });
  const source = { source_kind: 'local', source_url_or_path: '/nowhere' };
  for (const [method, path, body] of [
    ['GET', ''],
    ['PATCH', '', {}],
    ['DELETE', ''],
    ['GET', '/repos'],
    ['POST', '/repos', { ...source, name: 'a', i_own_this: true }],
    ['POST', '/repos/test', source],
    ['POST', '/scan'],
  ]) {
    await expectRefusal(daemon.call(method, `/projects/${id}${path}`, { body }), 404, 'not_found');
  }
  await expectRefusal(daemon.call('GET', `/runs?project_id=${id}`), 404, 'not_found');
});

test('runs are listed by status, Running by default, and by project', async () => {
  const [one, other] = [await daemon.createProject(), await daemon.createProject()];
  const runs = [await daemon.scan(one.id), await daemon.scan(other.id), await daemon.scan(one.id)];
  expect(await daemon.get('/runs')).toEqual([]);
  expect(await daemon.get('/runs?status=Failed')).toEqual([]);
  expect(await daemon.get(`/runs?status=Finished&project_id=${one.id}`)).toEqual([runs[2], runs[0]]);
  expect(await daemon.get('/runs?status=All&limit=3')).toEqual(runs.toReversed());
  await expectRefusal(daemon.call('GET', '/runs?status=Lost'), 400, 'bad_request', /^status:/);
});

test.each([
  '',
  '/findings',
  '/events.jsonl',
  '/summary',
  '/summary.md',
  '/summary.html',
  '/diff',
  '/coverage',
  '/routes',
  '/findings.sarif',
])('GET /runs/:id%s of an unknown run is not found', (path) =>
  expectRefusal(daemon.call('GET', `/runs/run-none${path}`), 404, 'not_found'),
);
