import { expect, it } from 'vitest';
import { withSuggestedValues } from './suggestions.ts';

const input = (name, location = 'body') => ({ name, location, examples: [] });
const endpoint = {
  ...{ origin: 'http://127.0.0.1:9', method: 'POST', path: '/account/notes', writes: true, traits: [], sources: [] },
  inputs: [
    ...['note', 'tool', 'src', 'host', 'email', 'password'].map((name) => input(name)),
    input('x-tenant', 'header'),
  ],
  flows: [{ findingId: 'find-1', cap: 'command_injection', input: 'tool', location: 'body' }],
};
const admits = (name, value) =>
  withSuggestedValues(endpoint, [{ name, location: 'body', value }], { cap: 'ssrf', input: input('src') }).refused
    .length === 0;

it.each(['INV-2031', 'café', 'kettle.txt', 12, 9.99, true, '0b9a4c1e-5d7f-4e0a-9c3b-2f6d8e1a7b45'])(
  'admits %j',
  (value) => {
    expect(admits('note', value)).toBe(true);
  },
);

it.each([
  ...["a'", '1--', '1 OR 1', 'a;b', '$(a)', '<b>', '-rf', '../a', '/a', 'a\n', 'a'.repeat(101)],
  ...['host.invalid', '127.0.0.1', 'a@host.invalid', 'env:KEY', 'deleteAll', 'logout'],
])('refuses %j', (value) => {
  expect(admits('note', value)).toBe(false);
});

it('lets no model name the user of a login', () => {
  const login = { ...endpoint, path: '/login', inputs: [input('username')], flows: [] };
  const values = [{ name: 'username', location: 'body', value: 'root' }];
  expect(withSuggestedValues(login, values, { cap: 'xss', input: null }).refused).toEqual(['username']);
});

it.each(['tool', 'src', 'host', 'callback', 'email', 'password', 'isAdmin', '_method', 'delete', '__proto__'])(
  'lets no model set %s',
  (name) => expect(admits(name, 'word')).toBe(false),
);
