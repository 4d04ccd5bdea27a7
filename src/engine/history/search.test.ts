import { generateKeyPairSync } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commit, git, makeFolder, makeGitRepo } from '../../../test/support/folders.ts';
import { secretInHistory } from '../models/kinds/repo/secret-in-history.ts';
import { scanTree } from '../scan/scan.ts';

const token = (seed) => `ghp_${`${seed}q7Lm2Xv9`.repeat(4)}`;
const newKey = () => generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' });

async function search(root, options = {}) {
  const result = await scanTree({ root, repo: 'app', jobs: 1, history: {}, ...options });
  const found = result.findings.filter(({ cap }) => cap === 'secret_in_history');
  return { result, found, places: found.map(({ path, line, commit }) => `${path}:${line} ${commit}`) };
}

test('each past secret is reported once, masked, at the commit that added it', async () => {
  const { file, bad, good } = secretInHistory.example;
  const root = makeGitRepo({
    'README.md': 'Hello\n',
    '.gitattributes': '*.pem binary\n',
    '.assayerignore': 'samples/\n',
  });
  const [key, nextKey] = [newKey(), newKey()];
  const first = commit(root, {
    [file]: bad,
    'a "b" é.txt': `one\r\n++ b/other\r\nuse ${token('A')} or ${token('B')}\r\n`,
    'id.pem': key,
    'samples/x.txt': token('C'),
    'wide.env': Buffer.from('\ufeffDB_PASSWORD=Tr0ub4dor-3x\r\n', 'utf16le'),
    'stays.yml': `token: ${token('D')}\n`,
  });
  const second = commit(root, {
    [file]: good,
    'a "b" é.txt': '',
    'copy.txt': token('A'),
    'id.pem': nextKey,
    'wide.env': '',
  });
  commit(root, { 'id.pem': '' });
  const { result, found, places } = await search(root);
  expect(places.sort()).toEqual(
    [
      `.env:3 ${first}`,
      `a "b" é.txt:3 ${first}`,
      `a "b" é.txt:3 ${first}`,
      `id.pem:2 ${first}`,
      `id.pem:2 ${second}`,
      `wide.env:1 ${first}`,
    ].sort(),
  );
  expect(result.findings.filter(({ path }) => path === 'stays.yml').map(({ cap }) => cap)).toEqual([
    'hardcoded_secret',
  ]);
  expect(found[0].remediation).toContain('Rotate');
  expect(JSON.stringify(result)).not.toMatch(
    new RegExp(`q7Lm2Xv9|k3Vq9z|Tr0ub4dor|${key.split('\n')[1].slice(-20).replace(/\+/g, '\\+')}`),
  );
  expect((await search(root, { history: { since: first } })).places.sort()).toEqual([
    `copy.txt:1 ${second}`,
    `id.pem:2 ${second}`,
  ]);
});

test('a later scan reads only new commits, and forgets those that were rewritten', async () => {
  const root = makeGitRepo({ 'a.txt': token('A') });
  const [first, blob] = [git(root, 'rev-parse', 'HEAD'), git(root, 'rev-parse', 'HEAD:a.txt')];
  const base = commit(root, { 'a.txt': '' });
  const cacheDir = makeFolder();
  await search(root, { cacheDir });
  rmSync(join(root, '.git/objects', blob.slice(0, 2), blob.slice(2)));
  const added = commit(root, { 'b.txt': token('B') });
  expect((await search(root, { cacheDir })).places).toEqual([`a.txt:1 ${first}`, `b.txt:1 ${added}`]);
  git(root, 'reset', '--hard', base);
  expect((await search(root, { cacheDir })).places).toEqual([`a.txt:1 ${first}`]);
  expect((await search(root)).result.unchecked).toEqual([
    expect.stringContaining('History was not searched for secrets: git failed'),
  ]);
});

test('a secret that only a merge holds is found, and a shallow clone says how far it saw', async () => {
  const root = makeGitRepo({ 'a.txt': 'one\n' });
  git(root, 'checkout', '-b', 'side');
  commit(root, { 'b.txt': 'two\n' });
  git(root, 'checkout', 'main');
  commit(root, { 'c.txt': 'three\n' });
  git(root, 'merge', '--no-commit', 'side');
  const merge = commit(root, { 'a.txt': `one\n${token('A')}\n` });
  const last = commit(root, { 'a.txt': 'one\n' });
  expect((await search(root)).places).toEqual([`a.txt:2 ${merge}`]);

  const clone = makeFolder();
  git(clone, 'clone', '--depth=1', `file://${root}`, '.');
  const { result, places } = await search(clone);
  expect(places).toEqual([]);
  expect(result.unchecked).toEqual([expect.stringContaining(`only 1 commit, back to ${last.slice(0, 12)}`)]);
  expect((await search(makeFolder({ 'a.txt': '' }))).result.unchecked).toEqual([
    expect.stringContaining('does not take the folder as a checkout'),
  ]);
});

test('a guide may hold a secret too, and words that only stand near one are none', async () => {
  const root = makeGitRepo({
    'guide.md': 'docker run \\\n  -e OAUTH_CLIENTSECRET=k3Vq9zLw27RtYb4mX1 \\\n  -e DB_PASSWORD=hunter2\n',
    'app.js': 'const label = ok ? "pass" : "fail";\nconst Rpc2Secret = "rpc2_secret";\n',
  });
  commit(root, { 'guide.md': '', 'app.js': '' });
  expect((await search(root)).found.map(({ path, line }) => `${path}:${line}`)).toEqual(['guide.md:2']);
});
