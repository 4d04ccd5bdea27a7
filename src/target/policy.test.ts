import { expect, it } from 'vitest';
import { type Intent, policyRefusal } from './policy.ts';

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
  const policy = { mode: MODES[mode], exclude: ['/private/area', '/shops/:id/close'], routes: [], resetFailed: false };
  expect(policyRefusal(policy, method, new URL(`http://app${path}`), { purpose: 'probe', ...intent })?.gate).toBe(gate);
});
