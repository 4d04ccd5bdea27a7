// `assayer scan --since main --fail-on high`, on changes that used to pass.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { assayer } from '../support/command.ts';
import { commit, git, makeFolder, makeGitRepo } from '../support/folders.ts';
import { library, queries, route, server } from './flaws.ts';

const KNOWN = { 'lib.js': library('find'), 'app.js': server(route('/admin', './lib', 'find')) };
const NEW_FLAW = queries('/new', 'a');
const GATE = ['scan', '--since', 'main', '--fail-on', 'high'];

/** Null deletes a file. */
function branch(base, change) {
  const folder = makeGitRepo(KNOWN);
  commit(folder, base.files);
  commit(folder, base.later);
  git(folder, 'switch', '--create', 'change');
  const deleted = Object.keys(change).filter((path) => change[path] === null);
  for (const path of deleted) rmSync(join(folder, path));
  commit(folder, Object.fromEntries(Object.entries(change).filter(([, text]) => text !== null)));
  return folder;
}

function gate(folder, ...args) {
  const { status, stdout } = assayer(folder, [...GATE, '--format', 'json', ...args]);
  return { status, ...JSON.parse(stdout) };
}

test.each([
  [
    'adds a route to a known sink',
    {},
    { 'app.js': server(route('/admin', './lib', 'find'), route('/public', './lib', 'find')) },
    { path: 'lib.js', changes: ['A new route reaches it: GET /public.'] },
  ],
  [
    'takes the login off a route to a known sink',
    { files: { 'app.js': KNOWN['app.js'].replace("'/admin', ", "'/admin', requireLogin, ") } },
    KNOWN,
    [{ path: 'lib.js', changes: ['GET /admin has lost a check of its caller.'] }, { rule: 'access_opened' }],
  ],
  [
    'moves a flaw out of test/',
    { files: { 'test/new.test.js': NEW_FLAW } },
    { 'test/new.test.js': null, 'new.js': NEW_FLAW },
    { path: 'new.js' },
  ],
  [
    'swaps a query for one with another source',
    { files: { 'new.js': queries('/new', 'b') } },
    { 'new.js': NEW_FLAW },
    { path: 'new.js' },
  ],
  [
    'swaps a query for one with the same source',
    { files: { 'new.js': NEW_FLAW } },
    { 'new.js': NEW_FLAW.replace('SELECT * FROM t', 'DELETE FROM users') },
    { path: 'new.js' },
  ],
  ['adds .assayerignore', {}, { '.assayerignore': 'new.js\n', 'new.js': NEW_FLAW }, { path: 'new.js' }],
  ['adds an empty pyvenv.cfg', {}, { 'api/pyvenv.cfg': '', 'api/new.js': NEW_FLAW }, { path: 'api/new.js' }],
  [
    'adds a real-looking pyvenv.cfg',
    {},
    { 'api/pyvenv.cfg': 'home = /usr/bin\n', 'api/new.js': NEW_FLAW },
    { path: 'api/new.js' },
  ],
  ['adds a script that is named like a bundle', {}, { 'new.min.js': NEW_FLAW }, { path: 'new.min.js' }],
  [
    'edits a tracked file that .gitignore matches',
    { files: { 'local/new.js': '' }, later: { '.gitignore': 'local/\n' } },
    { 'local/new.js': NEW_FLAW },
    { path: 'local/new.js' },
  ],
])('fails a change that %s', (_, base, change, finding) => {
  expect(gate(branch(base, change))).toMatchObject({ status: 1, findings: [finding].flat() });
});

test('passes a change that renames and moves, or adds to what the base ignores', () => {
  const change = {
    ...{ 'lib.js': null, 'store/items.js': library('lookUp'), 'old/new.js': NEW_FLAW },
    'app.js': server(route('/admin', './store/items', 'lookUp')),
  };
  const folder = branch({ files: { '.assayerignore': 'old/\n' } }, change);
  expect(gate(folder)).toMatchObject({ status: 0, findings: [], summary: { known: 1 } });
});

test('lets a new ignore comment count, and lists it first', () => {
  const ignored = (text, reason) => text.replace(/pool\.query.*/, `$& // assayer-ignore: ${reason}`);
  const folder = branch(
    { files: { 'old.js': ignored(queries('/old', 'b'), 'of old') } },
    { 'new.js': ignored(NEW_FLAW, 'trust me') },
  );
  const { status, stdout } = assayer(folder, GATE);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^New ignore comments.*\n.*new\.js:6.*trust me/s);
  expect(stdout).not.toContain('of old');
});

test('names the known findings that a change puts out of sight', () => {
  const folder = branch({}, { 'app.js': "<<<<<<< HEAD\napp.get('/admin', (req\n=======\n>>>>>>> b\n" });
  expect(gate(folder).not_seen).toMatchObject([{ path: 'lib.js', reason: expect.stringContaining('app.js') }]);
});

test('exits 2 when it analysed nothing', () => {
  const { status, stderr } = assayer(makeFolder({ 'app.rb': 'puts 1' }), ['scan', '--fail-on', 'high']);
  expect([status, stderr]).toEqual([2, expect.stringContaining('analysed no source code')]);
});
