import { expect, test } from 'vitest';
import { redact, rememberSecret } from './redact.ts';

test.each([
  ['GET /events?run_id=a&token=abc123&x=1', 'GET /events?run_id=a&token=[redacted]&x=1'],
  ['{"authorization":"Bearer abc123"}', '{"authorization":"Bearer [redacted]"}'],
  ["cannot reach 'https://me:p@ss@git.invalid/a@b'", "cannot reach 'https://[redacted]@git.invalid/a@b'"],
  ['git@git.invalid:a/b.git needs a Bearer token', 'git@git.invalid:a/b.git needs a Bearer token'],
])('%s', (text, masked) => {
  expect(redact(text)).toBe(masked);
});

test('a remembered secret is masked in JSON and in a form too', () => {
  const secret = 'pa"ss wörd';
  rememberSecret(secret);
  const text = `${secret} ${JSON.stringify(secret)} ${new URLSearchParams({ p: secret })}`;
  expect(redact(text)).toBe('[redacted] "[redacted]" p=[redacted]');
});
