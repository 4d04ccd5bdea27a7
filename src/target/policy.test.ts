import { expect, it } from 'vitest';
import { type Intent, policyOf, policyRefusal } from './policy.ts';
import { parseProfile } from './profile.ts';

const MODES = {
  safe: { exploit: false, stateChanging: false, dryRun: false },
  exploit: { exploit: true, stateChanging: false, dryRun: false },
  changing: { exploit: true, stateChanging: true, dryRun: false },
};

it.each<[keyof typeof MODES, string, Partial<Intent>, string | undefined]>([
  ['safe', 'GET /orders/7', {}, undefined],
  ['safe', 'GET /updates/created/settings', {}, undefined],
  ['safe', 'POST /search', {}, 'safe_mode'],
  ['safe', 'POST /login', { purpose: 'login' }, undefined],
  ['safe', 'GET /cart/addItem', {}, 'safe_mode'],
  ['safe', 'GET /index.php?action=approve', {}, 'safe_mode'],
  ['safe', 'GET /search?q=delete', {}, undefined],
  ['safe', 'GET /tags/delete', { route: '/tags/:name' }, undefined],
  ['safe', 'GET /run', { exploit: true }, 'exploit_mode'],
  ['exploit', 'GET /run', { exploit: true }, undefined],
  ['exploit', 'PUT /orders/7', {}, 'state_changing'],
  ['changing', 'PUT /orders/7', {}, undefined],
  ['changing', 'GET /cart/add', { purpose: 'discovery' }, 'safe_mode'],
  ['changing', 'POST /password/reset', {}, undefined],
  ['changing', 'DELETE /orders/7', {}, 'destructive'],
  ['changing', 'DELETE /orders/7', { ownObject: true }, undefined],
  ['changing', 'GET /initdb', {}, 'destructive'],
  ['changing', 'POST /dev/reset', {}, 'destructive'],
  ['changing', 'GET /users/sign_out', {}, 'logout'],
  ['changing', 'GET /%6cogout', {}, 'logout'],
  ['changing', 'POST /logout', { ownLogout: true }, undefined],
  ['changing', 'GET /Private//area/x', {}, 'excluded'],
  ['changing', 'GET /private/areas', {}, undefined],
  ['changing', 'GET /shops/7/close', {}, 'excluded'],
])('in %s mode, %s with %j meets %s', (mode, request, intent, gate) => {
  const [method = '', path = ''] = request.split(' ');
  const policy = policyOf(parseProfile({ exclude: ['/private/area', '/shops/:id/close'] }, 'http://app'), MODES[mode]);
  expect(policyRefusal(policy, method, new URL(`http://app${path}`), { purpose: 'probe', ...intent })?.gate).toBe(gate);
});

it.each([
  ['/admin/**', ['/admin', '/admin/a/b', '/Admin/'], ['/administrator', '/x/admin']],
  ['/admin*', ['/admin', '/administrator', '/admin/a'], ['/x/admin']],
  ['/admin.*', ['/admin.php', '/admin/a'], ['/ad']],
  ['/admin/*', ['/admin/a', '/admin/a/b'], ['/admin']],
  ['/sale/50%', ['/sale/50%25', '/sale/50%'], ['/sale/5']],
  ['**/export', ['/export', '/a/b/export'], ['/exports']],
  ['*.pdf', ['/a/b.pdf'], ['/a/pdf']],
  [' admin/jobs ', ['/admin/jobs/1'], ['/admin']],
  ['/{jobs, mail}/{id}/run', ['/jobs/1/run', '/mail/a/run'], ['/news/1/run']],
  ['/index.php?page=*', ['/index.php?page=a'], ['/index.php']],
  ['http://localhost/mail', ['/mail'], ['/']],
  ['/jobs', ['/jobs', '/shop/jobs'], ['/other/jobs']],
])('excludes %s as it is written', (pattern, excluded, kept) => {
  const policy = policyOf(parseProfile({ exclude: [pattern] }, 'http://app/shop'), MODES.safe);
  const isExcluded = (path) => policyRefusal(policy, 'GET', new URL(`http://app${path}`), { purpose: 'probe' });
  expect([...excluded, ...kept].filter(isExcluded)).toEqual(excluded);
});

it.each(['^/admin/.*$', '/(a|b)', '!/public', 'POST /mail', '/v[0-9]', '/{a,b', '/#/admin', 'localhost:3000/a'])(
  'refuses the exclusion %s by name',
  (pattern) => {
    expect(() => parseProfile({ exclude: [pattern] }, 'http://app')).toThrow(`exclude: "${pattern}" cannot be read`);
  },
);
