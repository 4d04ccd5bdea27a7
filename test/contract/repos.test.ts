import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { Repo } from '../../src/contract/repo.ts';
import { startDaemon, type TestDaemon } from '../support/daemon.ts';
import { git, makeFolder, makeGitRepo, readTree } from '../support/folders.ts';
import { serveGit, serveHttp } from '../support/git-servers.ts';
import { expectRefusal } from '../support/refusals.ts';
import { waitFor } from '../support/wait.ts';

const SECRET = 'correct-horse-battery';
let daemon: TestDaemon;
let projectId: string;
let repos: string;
const fields = { source_kind: 'git', source_url_or_path: 'https://git.invalid/a.git', i_own_this: true };

beforeAll(async () => {
  const helper = `[credential]\n\thelper = "!f() { echo username=u; echo password=${SECRET}; }; f"\n`;
  daemon = await startDaemon({
    env: { GIT_TOKEN: SECRET, WRONG: 'not-the-token', HOME: makeFolder({ '.gitconfig': helper }) },
  });
  projectId = (await daemon.createProject()).id;
  repos = `/projects/${projectId}/repos`;
});

describe('records', () => {
  test('a repo is created, and posting it again updates it', async () => {
    const repo = Repo.strict().parse(
      await daemon.post(repos, { ...fields, name: 'shop', branch: null, auth_ref: null }),
    );
    expect(repo).toMatchObject({ ...fields, project_id: projectId, enabled: true, last_scan_run_id: null });
    const again = await daemon.post(repos, { ...fields, name: 'shop', branch: 'dev' });
    expect(again).toMatchObject({ branch: 'dev', created_at: repo.created_at });
    expect(await daemon.get(repos)).toEqual([again]);
  });

  test('its name is unique across projects and letter cases, and it is never moved', async () => {
    const repo = await daemon.post(repos, { ...fields, name: 'unique' });
    const other = `/projects/${(await daemon.createProject()).id}/repos`;
    for (const [path, name] of [
      [other, 'unique'],
      [other, 'Unique'],
      [repos, 'UNIQUE'],
    ]) {
      await expectRefusal(daemon.call('POST', path, { body: { ...fields, name } }), 400, 'bad_request');
    }
    for (const method of ['GET', 'PATCH', 'DELETE']) {
      const body = method === 'PATCH' ? {} : undefined;
      await expectRefusal(daemon.call(method, `${other}/unique`, { body }), 404, 'not_found');
    }
    expect(await daemon.get(`${repos}/unique`)).toEqual(repo);
  });

  test.each([
    { i_own_this: false },
    { i_own_this: undefined },
    { name: '..' },
    { name: 'a/b' },
    { name: 'a'.repeat(101) },
    { source_kind: 'svn' },
    { source_url_or_path: '' },
    { source_url_or_path: '--upload-pack=x' },
    { source_url_or_path: 'ext::true' },
    { source_url_or_path: `https://me:${SECRET}@git.invalid/a.git` },
    { branch: '--force' },
    { auth_ref: SECRET },
  ])('%j is refused by name, quoting no secret', async (wrong) => {
    const reply = daemon.call('POST', repos, { body: { ...fields, name: 'wrong', ...wrong } });
    await expectRefusal(reply, 400, 'bad_request', new RegExp(`^${Object.keys(wrong)[0]}: (?!.*${SECRET})`));
  });

  test("a source inside the daemon's workspaces is refused, since deleting the repo would delete it", async () => {
    const body = {
      ...fields,
      name: 'inside',
      source_kind: 'local',
      source_url_or_path: join(daemon.stateDir, 'repos/inside'),
    };
    await expectRefusal(daemon.call('POST', repos, { body }), 400, 'bad_request', /own working folders/);
  });

  test('a patch is tri-state, and cannot clear i_own_this or the source', async () => {
    await daemon.post(repos, { ...fields, name: 'patched', branch: 'dev', auth_ref: 'env:A' });
    const path = `${repos}/patched`;
    expect(await daemon.patch(path, { branch: null, enabled: false })).toMatchObject({
      branch: null,
      auth_ref: 'env:A',
      enabled: false,
    });
    expect(await daemon.patch(path, { auth_ref: 'env:B' })).toMatchObject({
      ...fields,
      auth_ref: 'env:B',
      enabled: false,
    });
    for (const body of [
      { i_own_this: false },
      { i_own_this: null },
      { source_url_or_path: null },
      { branch: 'a..b' },
    ]) {
      await expectRefusal(daemon.call('PATCH', path, { body }), 400, 'bad_request');
    }
  });

  test("deleting a repo or its project removes the workspace, and never the operator's folder", async () => {
    const folder = makeGitRepo({ 'a.js': 'f();' });
    const { id } = await daemon.createProject();
    const [first, second] = [
      await daemon.addRepo(id, folder, { source_kind: 'git' }),
      await daemon.addRepo(id, folder, { source_kind: 'git' }),
    ];
    await daemon.addRepo(id, folder);
    const run = await daemon.scan(id);
    const made = [`repos/${first.name}`, `repos/${second.name}`, `runs/${run.id}`];
    const present = () => made.map((path) => existsSync(join(daemon.stateDir, path)));
    expect(present()).toEqual([true, true, true]);

    const reply = await daemon.ok('DELETE', `/projects/${id}/repos/${first.name}`);
    expect(reply).toEqual({ ok: true, message: expect.stringContaining('removed cleanly') });
    expect(present()).toEqual([false, true, true]);

    await daemon.ok('DELETE', `/projects/${id}`);
    expect(present()).toEqual([false, false, false]);
    expect(readFileSync(join(folder, 'a.js'), 'utf8')).toBe('f();');
    await expectRefusal(daemon.call('GET', `/runs/${run.id}`), 404, 'not_found');
    expect(await daemon.post(repos, { ...fields, name: second.name })).toMatchObject({ project_id: projectId });
  });
});

describe('the probe', () => {
  const probe = (source_kind: string, source_url_or_path: string, more = {}) =>
    daemon.post(`${repos}/test`, { source_kind, source_url_or_path, ...more });
  const failure = (message: RegExp) => ({
    ok: false,
    message: expect.stringMatching(message),
    on_disk_git_remote: null,
  });

  test('reports the remote of a local folder, without its credentials', async () => {
    const folder = makeGitRepo({});
    git(folder, 'remote', 'add', 'origin', 'https://me:hunter22@git.invalid/a.git');
    for (const kind of ['local-path', 'local']) {
      expect(await probe(kind, folder)).toMatchObject({ ok: true, on_disk_git_remote: 'https://git.invalid/a.git' });
    }
    expect(await probe('local', folder, { branch: 'gone' })).toMatchObject({ ok: false });
    expect(await probe('local', makeFolder())).toMatchObject({ ok: true, on_disk_git_remote: null });
    expect(await probe('local', join(folder, 'missing'))).toEqual(failure(/does not exist/));
    expect(await probe('local', join(folder, '.git/HEAD'))).toEqual(failure(/not a folder/));
  });

  test.each(['git', 'github', 'gitlab'])('lists a remote of kind %s', async (kind) => {
    const { url } = await serveGit(makeGitRepo({}));
    expect(await probe(kind, url, { branch: 'main' })).toMatchObject({ ok: true, on_disk_git_remote: null });
    expect(await probe(kind, url, { branch: 'gone' })).toEqual(failure(/no branch "gone"/));
  });

  test("uses auth_ref, and never the operator's credential helper", async () => {
    const { url } = await serveGit(makeGitRepo({}), { password: SECRET });
    expect(await probe('git', url)).toEqual(failure(/auth_ref/));
    expect(await probe('git', url, { auth_ref: 'env:WRONG' })).toEqual(failure(/auth_ref/));
    expect(await probe('git', url, { auth_ref: 'env:UNSET' })).toEqual(failure(/has no UNSET/));
    expect(await probe('git', url, { auth_ref: 'env:GIT_TOKEN' })).toMatchObject({ ok: true });
  });

  test('takes a token to no other server on a redirect', async () => {
    const seen: unknown[] = [];
    const elsewhere = await serveHttp((request, response) => {
      seen.push(request.headers);
      response.end();
    });
    const url = await serveHttp((request, response) =>
      response.writeHead(302, { location: elsewhere + request.url }).end(),
    );
    expect(await probe('git', `${url}/repo.git`, { auth_ref: 'env:GIT_TOKEN' })).toEqual(
      failure(/redirects to another address/),
    );
    expect(seen).toEqual([]);
  });

  test('gives up on a silent remote after 15 s, and hangs up', async () => {
    const remote = await serveGit(makeGitRepo({}), { held: true });
    expect(await probe('git', remote.url)).toEqual(failure(/timed out after 15 s/));
    await waitFor('git to hang up', () => remote.open === 0);
  });
});

test('a private repo is cloned by an address without .git, which GitLab redirects', async () => {
  const { url } = await serveGit(makeGitRepo({ 'a.js': 'f();' }), { password: SECRET });
  const { id } = await daemon.createProject();
  await daemon.addRepo(id, url.replace(/\.git$/, ''), { source_kind: 'gitlab', auth_ref: 'env:GIT_TOKEN' });
  expect((await daemon.scan(id)).repos).toMatchObject([{ outcome: 'Success' }]);
});

test('a private repo is cloned with auth_ref, which is saved nowhere', async () => {
  const { url } = await serveGit(makeGitRepo({ 'a.js': 'f();' }), { password: SECRET });
  const { id } = await daemon.createProject();
  const { name } = await daemon.addRepo(id, url, { source_kind: 'git' });
  expect(await daemon.scan(id)).toMatchObject({ status: 'Failed', error: expect.stringContaining('auth_ref') });

  await daemon.patch(`/projects/${id}/repos/${name}`, { auth_ref: 'env:GIT_TOKEN' });
  expect(await daemon.scan(id)).toMatchObject({ status: 'Finished', repos: [{ outcome: 'Success' }] });
  expect(existsSync(join(daemon.stateDir, 'repos', name, 'a.js'))).toBe(true);
  const everything = Object.values(readTree(daemon.stateDir)).join() + daemon.stderr();
  expect(everything).not.toContain(SECRET);
  expect(everything).not.toContain(Buffer.from(`x-access-token:${SECRET}`).toString('base64'));
});
