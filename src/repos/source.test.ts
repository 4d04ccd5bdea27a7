import { homedir } from 'node:os';
import { expect, test } from 'vitest';
import { isBranchName, problemOf, remoteUrlOf } from './source.ts';

test.each([
  ['github', 'acme/shop', 'https://github.com/acme/shop.git'],
  ['github', 'github.com/acme/shop.git', 'https://github.com/acme/shop.git'],
  ['gitlab', 'acme/web/shop/', 'https://gitlab.com/acme/web/shop.git'],
  ['gitlab', 'https://git.invalid/acme/shop', 'https://git.invalid/acme/shop'],
  ['github', 'git@github.com:acme/shop.git', 'git@github.com:acme/shop.git'],
  ['git', 'ssh://git@git.invalid:2222/shop', 'ssh://git@git.invalid:2222/shop'],
  ['git', 'https://me@git.invalid:8443/shop', 'https://me@git.invalid:8443/shop'],
  ['git', 'file:///srv/shop', 'file:///srv/shop'],
  ['git', '~/code/shop', `${homedir()}/code/shop`],
] as const)('%s %s is fetched from %s', (source_kind, source_url_or_path, url) => {
  expect(problemOf({ source_kind, source_url_or_path })).toBeNull();
  expect(remoteUrlOf({ source_kind, source_url_or_path })).toBe(url);
});

test.each(['acme/shop', 'ftp://git.invalid/a', 'fd::3', '-oProxyCommand=x:y', 'ssh://-oProxyCommand=x/y', 'https://'])(
  '%s is no git source',
  (source_url_or_path) => expect(problemOf({ source_kind: 'git', source_url_or_path })).toMatch(/^source_url_or_path:/),
);

test('branch names follow the rules of git', () => {
  const valid = ['main', 'release/1.2', 'fix-#12', 'été', 'a@b'];
  const invalid = ['', '-f', 'a b', 'a..b', 'a:b', 'a*', 'a/', '/a', 'a.lock', '.a', 'a/.b', 'a@{1}', '@', 'a\n'];
  expect([...valid, ...invalid].filter(isBranchName)).toEqual(valid);
});

test.each(['me:hunter22', `ghp_${'x'.repeat(36)}`, 'glpat-abc', 'a1'.repeat(20)])(
  'the secret %s in a URL is refused, and not repeated',
  (secret) => {
    const problem = problemOf({ source_kind: 'git', source_url_or_path: `https://${secret}@git.invalid/shop` });
    expect(problem).toContain('auth_ref');
    expect(problem).not.toContain(secret);
  },
);

test.each([
  'https://git.invalid/shop.git?private_token=hunter22',
  'https://git.invalid/shop#access_token=hunter22',
  'ssh://me:hunter22@git.invalid/shop',
])('%s is refused, and its secret not repeated', (source_url_or_path) => {
  const problem = problemOf({ source_kind: 'git', source_url_or_path });
  expect(problem).toContain('auth_ref');
  expect(problem).not.toContain('hunter22');
});
