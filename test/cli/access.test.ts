import { expect, test } from 'vitest';
import { buildReport } from '../../src/app/local-scan/build-report.ts';
import { localScan } from '../../src/app/local-scan/local-scan.ts';
import { scanTree } from '../../src/engine/scan/scan.ts';
import { renderReportMarkdown } from '../../src/formats/report-markdown.ts';
import { accessRowsOf } from '../../ui/pages/run/access-rows.ts';
import { assayer } from '../support/command.ts';
import { makeFolder, makeGitRepo, writeFiles } from '../support/folders.ts';
import { pentest, sendJson, serve } from '../support/live.ts';

const APP = `
const app = require('express')();
const Order = require('mongoose').model('Order', {});
const m1 = (req, res, next) => (req.session.user ? next() : res.sendStatus(401));
const m2 = (req, res, next) => (req.session.user.role === 'admin' ? next() : res.sendStatus(403));
app.post('/prices', m1, m2, (req, res) => res.json({}));
app.get('/stock/:id', m1, (req, res) => res.json({}));
app.get('/orders/:id', m1, (req) => Order.findOne({ _id: req.params.id, buyer: req.session.user }));
app.get('/people', m1, (req, res) => res.json({}));
app.get('/teams/:team', m1, (req, res) => res.json(req.session.user.teams.includes(req.params.team) && 1));
`;
const OPENED = APP.replace('m1, m2,', 'm1,')
  .replace("/stock/:id', m1,", "/stock/:id',")
  .replace(', buyer: req.session.user', '')
  .replace('req.session.user.teams.includes', 'String');
const stated = (route) => `[[public]]\nroute = "${route}"\nreason = "Suppliers poll it."\n`;

test('the command prints each level with its guards and records', () => {
  const { stdout } = assayer(makeFolder({ 'app.js': APP }), ['access']);
  expect(stdout).toMatch(/privileged +POST +\/prices .*\n +m1 needs a login at app.js:4\n +m2 needs admin at app.js:5/);
  expect(stdout).toContain('reads order by id, tied to the caller by a query');
  expect(stdout).toContain('5 routes: 0 public, 0 unknown, 4 signed in, 1 privileged.');
});

test('a change is told what it opens, unless it says that the route is public on purpose', async () => {
  const root = makeGitRepo({ 'app.js': APP });
  const since = async () => buildReport(await localScan({ paths: [root], since: 'HEAD', jobs: 1 }), {});
  writeFiles(root, { 'app.js': OPENED });
  const report = await since();
  expect(report.findings.map(({ severity, message }) => `${severity} ${message}`)).toEqual([
    'High POST /prices was privileged, and is now open to anyone signed in. The guard was `m2` (app.js:5).',
    'High GET /stock/:id needed a login, and is now open to anyone. The guard was `m1` (app.js:4).',
    'High GET /orders/:id tied its `order` records to the caller, and no longer does.',
    'High GET /teams/:team tested `team` against the caller, and no longer does.',
  ]);
  expect(renderReportMarkdown(report)).toMatch(/What this change opens\n\n- POST .*prices was privileged/);

  writeFiles(root, { '.assayer.toml': stated('get /stock/{number}') + stated('POST /prices') });
  const { findings, new_ignore_comments, routes } = await since();
  // A route that still needs a login is not public, so the statement does not excuse its lost privilege.
  expect(findings.map(({ routes: [{ path }] }) => path)).toEqual(['/prices', '/orders/:id', '/teams/:team']);
  expect(new_ignore_comments.map(({ reason }) => reason)).toEqual(['Public on purpose: Suppliers poll it.']);
  expect(routes.find(({ path }) => path === '/stock/:id').access.public_because).toBe('Suppliers poll it.');
});

test('a statement that matches no route is an error that names it', async () => {
  const root = makeFolder({ 'app.js': APP, '.assayer.toml': stated('GET /peple') });
  await expect(scanTree({ root, repo: 'shop', jobs: 1 })).rejects.toThrow(
    '.assayer.toml: public[0].route: "GET /peple" matches no route; the nearest one is GET /people',
  );
});

test('a live run tries the route that the source singles out, and judges each role by content', async () => {
  const guarded = ['post', 'delete'].map((verb) => `app.${verb}('/people', m1, m2, () => 1);`).join('\n');
  const source = `${APP.replace("/people', m1,", "/people',")}${guarded}\napp.get('/people/count', m1, m2, () => 1);`;
  const root = makeFolder({ 'app.js': source });
  const result = await scanTree({ root, repo: 'shop', jobs: 1 });
  const { url } = await serve(({ path, headers: { authorization } }, response) => {
    if (path === '/people') return sendJson(response, [{ name: 'Ann Archer', email: 'ann@example.com' }]);
    if (path === '/people/count' && authorization === 'boss') return sendJson(response, { total: 'three people' });
    if (path === '/people/count') return sendJson(response, { error: 'Please log in' }, authorization ? 403 : 200);
    return sendJson(response, { error: 'no such thing' }, 404);
  });
  const role = (name, admin) => ({ name, admin, login: { kind: 'headers', headers: { authorization: name } } });
  const { names, coverage } = await pentest({
    url,
    root,
    result,
    profile: { roles: [role('ann', false), role('boss', true)] },
  });
  expect(names('Confirmed')).toEqual(['anonymous_access GET /people']);
  const cells = (path) =>
    coverage.filter((cell) => cell.path === path && cell.method === 'GET').map(({ access }) => access);
  expect([cells('/people'), cells('/people/count'), cells('/stock/:id')]).toEqual([
    ['allowed', 'allowed', 'allowed'],
    ['denied', 'denied', 'allowed'],
    [null, null, null],
  ]);

  const believed = result.routes.map((route) => ({
    ...route,
    repo: 'app',
    access: { ...route.access, level: 'signed_in' },
  }));
  expect(accessRowsOf(believed, coverage.toReversed())[0]).toMatchObject({
    name: 'GET /people',
    disagreement: 'The source shows a guard, and a visitor got in.',
  });
});
