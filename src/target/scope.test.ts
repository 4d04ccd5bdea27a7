// On the decision alone: no test sends anything toward these addresses.
import { expect, it } from 'vitest';
import { addressRefusal, originRefusal, type Scope } from './scope.ts';

const scope: Scope = {
  origins: ['http://127.0.0.1:4000', 'https://staging.example'],
  allowedOrigins: ['https://staging.example/', 'http://app.example:8765'],
  daemon: { port: 8765, addresses: ['192.0.2.7'] },
};

it.each([
  ['http://127.0.0.1:4000', '127.0.0.1', null],
  ['http://localhost:4000', '::1', null],
  ['http://localhost:4000', '::ffff:127.0.0.1', null],
  ['https://staging.example', '198.51.100.1', null],
  ['http://staging.example', '198.51.100.1', 'allowed_origins'],
  ['http://localhost:4000', '10.0.0.5', 'allowed_origins'],
  ['https://staging.example', '169.254.1.1', 'link-local'],
  ['https://staging.example', '::ffff:169.254.1.1', 'link-local'],
  ['https://staging.example', '::ffff:a9fe:101', 'link-local'],
  ['https://staging.example', 'fe80::1%eth0', 'link-local'],
  ['http://0.0.0.0:4000', '0.0.0.0', 'names no host'],
  ['http://127.0.0.2:8765', '127.0.0.2', 'own daemon'],
  ['http://app.example:8765', '192.0.2.7', 'own daemon'],
  ['http://app.example:8765', '192.0.2.8', null],
])('%s at %s: %s', (url, address, refusal) => {
  expect(addressRefusal(scope, new URL(url), address)).toEqual(refusal && expect.stringContaining(refusal));
});

it.each([
  'http://127.0.0.1:4001',
  'https://127.0.0.1:4000',
  'http://127.0.0.1:4000@other.example',
  'file:///etc/hosts',
])('%s is no origin of the profile', (url) => {
  expect(originRefusal(scope, new URL(url))).toContain('not one of');
});
