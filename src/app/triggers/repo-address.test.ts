import { expect, it } from 'vitest';
import { repoAddress } from './repo-address.ts';

it.each([
  ['https://user@Forge.example/Team/App.git/', 'forge.example/team/app'],
  ['git@forge.example:team/app.git', 'forge.example/team/app'],
  ['forge.example:/team/app', 'forge.example/team/app'],
  ['ssh://git@forge.example:2222/team/sub/app.git', 'forge.example/team/sub/app'],
  ['https://forge.example/team/app.github.io', 'forge.example/team/app.github.io'],
  ['file:///srv/git/My%20App.git', '/srv/git/My App'],
  ['/srv/git/My App/.git', '/srv/git/My App'],
])('spells %s as %s', (url, address) => {
  expect(repoAddress(url)).toBe(address);
});
