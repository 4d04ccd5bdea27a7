import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeFolder } from '../../test/support/folders.ts';
import { loadConfig } from './load.ts';

const load = (content: string | Uint8Array) =>
  loadConfig(join(makeFolder({ 'assayer.toml': content }), 'assayer.toml'));

test('with no file, or an empty one, the defaults hold', async () => {
  const defaults = await loadConfig(join(makeFolder(), 'assayer.toml'));
  expect(defaults).toMatchObject({ server: { host: '127.0.0.1', port: 8765 }, run: { queue_capacity: 64 } });
  expect(await load('')).toEqual(defaults);
});

test('a file reads the same however it was saved', async () => {
  const clean = '[triggers]\nwebhook_branch = "été" # note\n\n[run]\nqueue_capacity = 3\n';
  const expected = await load(clean);
  expect(expected).toMatchObject({ triggers: { webhook_branch: 'été' }, run: { queue_capacity: 3 } });
  const windows = `\uFEFF${clean.replaceAll('\n', '\r\n')}`;
  for (const saved of [
    windows,
    clean.trimEnd(),
    clean.replaceAll('\n', '\r'),
    Buffer.from(windows, 'utf16le'),
    Buffer.from(windows, 'utf16le').swap16(),
  ]) {
    expect(await load(saved)).toEqual(expected);
  }
});

test.each([
  ['[run]\nqueue_capcity = 1', 'run.queue_capcity: unknown key; the nearest valid one is run.queue_capacity'],
  ['[trigger]', 'trigger: unknown key; the nearest valid one is triggers'],
  ['port = 1', 'port: unknown key; the nearest valid one is server.port'],
  ['[[triggers.schedules]]\ncron = "@daily"\nprojet = "a"', 'the nearest valid one is triggers.schedules[0].project'],
  ['[server]\nport = "80"', 'server.port: Invalid input: expected number, received string'],
  ['[server]\nallowed_hosts = ["https://a.example"]', 'server.allowed_hosts[0]: must be a host name'],
  ['[sandbox]\nbackend = "jail"', 'sandbox.backend: Invalid option: expected one of "auto"'],
])('%j names the file, the key and the cause', async (text, message) => {
  const error = await load(text).catch((error) => error);
  expect(error.message).toContain('assayer.toml: ');
  expect(error.message).toContain(message);
});

test('a syntax error gives its line, without quoting it', async () => {
  const error = await load('[triggers]\nwebhook_secret_ref = hunter22').catch((error) => error);
  expect(error.message).toMatch(/assayer\.toml:2:\d+: \S/);
  expect(error.message).not.toContain('hunter22');
});

test('a pasted no-break space is named', async () => {
  await expect(load('[server]\nport =\u00a09000')).rejects.toThrow(/assayer\.toml:2:.*no-break/);
});
