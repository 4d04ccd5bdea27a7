import { lstatSync, mkdtempSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { editConfigFile } from './edit.ts';
import { loadConfig } from './load.ts';

const changes = { ai: { runtime: 'codex', local_llm_url: undefined }, sandbox: { backend: 'podman' } };

function saved(content: string | Buffer) {
  const folder = mkdtempSync(join(tmpdir(), 'assayer-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, 'assayer.toml');
  writeFileSync(path, content, { mode: 0o644 });
  return path;
}

it.each(['\n', '\r\n'])('keeps comments, order and the line ending %j', async (ending) => {
  const lines = (...text: string[]) => text.join(ending) + ending;
  const rest = ['', '# Nightly', '[[triggers.schedules]]', 'cron = "0 3 * * *"'];
  const path = saved(
    `\uFEFF${lines('# Ours', '[ai]', "runtime='none' # for now", 'local_llm_url = "http://a"', ...rest)}`,
  );
  await editConfigFile(path, changes);
  expect(readFileSync(path, 'utf8')).toBe(
    lines('# Ours', '[ai]', 'runtime = "codex" # for now', ...rest, '', '[sandbox]', 'backend = "podman"'),
  );
  expect(statSync(path).mode & 0o777).toBe(0o600);
});

it.each([
  'ai.runtime = "none"\nserver.port = 9',
  'ai = { runtime = "none" }\nserver = { port = 9 }',
  '[server]\nport = 9\n[ai]\n"runtime" = """\nnone"""',
  Buffer.from('\uFEFF[server]\nport = 9', 'utf16le'),
])('keeps the other settings of %j', async (content) => {
  const path = saved(content);
  await editConfigFile(path, changes);
  expect(await loadConfig(path)).toMatchObject({
    server: { port: 9 },
    ai: { runtime: 'codex' },
    sandbox: { backend: 'podman' },
  });
});

it.each(['[server\nport = 9', '[server]\nprot = 9'])('leaves the faulty file %j as it is', async (content) => {
  const path = saved(content);
  await expect(editConfigFile(path, changes)).rejects.toThrow(path);
  expect(readFileSync(path, 'utf8')).toBe(content);
});

it('writes through a link', async () => {
  const path = saved('');
  symlinkSync(path, `${path}.link`);
  await editConfigFile(`${path}.link`, changes);
  expect(lstatSync(`${path}.link`).isSymbolicLink()).toBe(true);
  expect((await loadConfig(path)).ai.runtime).toBe('codex');
});
