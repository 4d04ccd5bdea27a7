import { expect, it } from 'vitest';
import { parseProfile, portableProfile } from './profile.ts';
import { Secrets } from './secrets.ts';

it('replaces a secret by its variable, in each spelling', () => {
  const secrets = new Secrets();
  secrets.remember('p"a s&s', 'ALICE_PW');
  secrets.remember('Bearer abcdef', 'ALICE_AUTH');
  expect(secrets.redact('p"a s&s p\\"a s&s p%22a+s%26s p&quot;a s&amp;s abcdef')).toBe(
    '$ALICE_PW $ALICE_PW $ALICE_PW $ALICE_PW $ALICE_AUTH',
  );
});

it('keeps a sentence whole when a password is an ordinary word, and masks it as a value', () => {
  const secrets = new Secrets();
  secrets.remember('admin', 'PW');
  secrets.remember('s3cret-key', 'KEY');
  expect(secrets.redactProse('Role "admin" is no administrator: s3cret-key, "bad admin" at /in?p=admin')).toBe(
    'Role "admin" is no administrator: $KEY, "bad $PW" at /in?p=$PW',
  );
});

it("masks other people's secrets by the name of their field", () => {
  const reply = '{"name":"bo","passwordHash":"5f4dcc","api_key":"k\\"1"} reset_token=abc&page=2';
  expect(new Secrets().redact(reply)).toBe(
    '{"name":"bo","passwordHash":"[redacted]","api_key":"[redacted]"} reset_token=[redacted]&page=2',
  );
});

it('leaves no secret and no command in a portable profile', () => {
  const logins = [
    { kind: 'headers', headers: { 'X-Key': 'hush' } },
    { kind: 'request', path: '/in', json: { user: { name: 'al', password: 'hush' }, otp: 'env:OTP' } },
    { kind: 'browser', path: '/in', steps: [{ fill: '#p', value: 'hush' }] },
    { kind: 'command', command: 'login --password hush' },
  ];
  const roles = logins.map((login, index) => ({ name: `r${index}`, login }));
  const portable = portableProfile(
    parseProfile({ roles, launch: { seed: 'hush', env: { KEY: 'hush' } } }, 'http://127.0.0.1'),
  );
  expect(JSON.stringify(portable)).not.toContain('hush');
  expect(portable.roles[1]?.login).toMatchObject({
    json: { user: { name: 'al', password: 'env:ASSAYER_R1_PASSWORD' }, otp: 'env:OTP' },
  });
});
