import { spawn } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { localScan } from '../../src/app/local-scan/local-scan.ts';
import { residentScans } from '../../src/app/session/resident-scans.ts';
import { Session } from '../../src/app/session/session.ts';
import { packageFile } from '../../src/platform/package-files.ts';
import { queries } from '../comparison/flaws.ts';
import { makeFolder, makeGitRepo, writeFiles } from '../support/folders.ts';
import { PROJECTS, SHARED, spell } from './projects.ts';

const EDITS = 16;
const KINDS = ['switch', 'switch', 'switch', 'switch', 'space', 'cut', 'delete', 'copy'];
const spelt = (files) => Object.fromEntries(Object.entries(files).map(([path, text]) => [path, spell(text)]));

const edits = fc.array(
  fc.record({
    kind: fc.constantFrom(...KINDS),
    file: fc.nat(),
    at: fc.nat(),
    picks: fc.array(fc.nat(), { minLength: 4, maxLength: 4 }),
    isSaved: fc.boolean(),
  }),
  { minLength: EDITS, maxLength: EDITS },
);

// Each has a second language beside it, whose result is reused.
test.each(Object.keys(PROJECTS))('after any edits in %s, a session gives what a cold scan does', async (language) => {
  const own = PROJECTS[language];
  const templates = { ...own, ...SHARED };
  const paths = [own, own, own, own, SHARED].flatMap(Object.keys);
  const start = spelt({ ...templates, ...PROJECTS[language === 'php' ? 'go' : 'php'] });
  const [root, mirror] = [makeFolder(start), makeFolder(start)];
  const scan = residentScans({ paths: [root], jobs: 1 });
  const buffers = new Map();
  const texts = { ...start };
  const outcomes = new Set();

  const [script] = fc.sample(edits, { seed: 19 + language.length, numRuns: 1, unbiased: true });
  for (const [step, { kind, file, at, picks, isSaved }] of script.entries()) {
    const edited = paths[file % paths.length];
    const path = kind === 'copy' ? edited.replace(/(?=\.\w+$)/, '2') : edited;
    const before = texts[edited] ?? spell(templates[edited]);
    const offset = at % (before.length + 1);
    const lineStart = before.lastIndexOf('\n', offset) + 1;
    texts[path] = {
      switch: spell(templates[edited], (count) => picks.pop() % count),
      space: `${before.slice(0, lineStart)}\n${before.slice(lineStart)}`,
      cut: before.slice(0, offset),
      copy: before,
    }[kind];
    buffers.delete(join(root, path));
    if (kind === 'delete') for (const folder of [root, mirror]) rmSync(join(folder, path), { force: true });
    else for (const folder of isSaved ? [root, mirror] : [mirror]) writeFiles(folder, { [path]: texts[path] });
    if (kind !== 'delete' && !isSaved) buffers.set(join(root, path), texts[path]);

    const outcomeOf = (scanning) => scanning.then(({ repos }) => repos[0].result, String);
    const cold = await outcomeOf(localScan({ paths: [mirror], jobs: 1 }));
    expect(await outcomeOf(scan(buffers)), `step ${step}: ${kind} ${path}`).toEqual(cold);
    outcomes.add(JSON.stringify(cold.findings));
  }
  expect(outcomes.size).toBeGreaterThan(2);
});

test('a session gives up a scan that is no longer wanted, and goes on after that or a failure', async () => {
  const root = makeFolder({ 'app.js': queries('/a', 'a') });
  const session = new Session({ paths: [root], jobs: 1 });
  onTestFinished(() => session.close());
  const older = new AbortController();
  await expect(session.scan({ signal: older.signal, onProgress: () => older.abort() })).rejects.toThrow('aborted');
  const unsaved = (path, text) => session.scan({ buffers: new Map([[join(root, path), text]]) });
  await expect(unsaved('.assayer.toml', 'rulez = []')).rejects.toThrow('the nearest valid one is rules');
  expect((await unsaved('app.js', queries('/a', 'a', 'b'))).repos[0].result.findings).toHaveLength(2);
  expect((await session.scan()).repos[0].result.findings).toHaveLength(1);
});

test('scan --watch reports each change, outlives a mistake in the settings, and ends on a signal', async () => {
  const root = makeFolder({ 'app.js': queries('/a', 'a') });
  const child = spawn(process.execPath, [packageFile('dist/assayer.js'), 'scan', '--watch', '--no-cache'], {
    cwd: root,
    env: { PATH: process.env.PATH, HOME: makeFolder() },
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  const shows = (text) => vi.waitFor(() => expect(output).toContain(text), { timeout: 60_000 });
  await shows('1 finding (');
  writeFiles(root, { '.assayer.toml': 'rulez = []' });
  await shows('the nearest valid one is rules');
  writeFiles(root, { '.assayer.toml': '', 'new/more.js': queries('/b', 'a') });
  await shows('2 findings (');
  child.kill('SIGINT');
  await vi.waitFor(() => expect(child.exitCode).toBe(0), { timeout: 60_000 });
});

test('the program is not analysed again for an edit of a test, nor for a change that leaves its language alone', async () => {
  const root = makeGitRepo(spelt({ ...PROJECTS.javascript, ...PROJECTS.python }));
  let analysed = 0;
  const options = {
    paths: [root],
    jobs: 1,
    cacheDir: makeFolder(),
    onProgress: ({ phase }) => (analysed += phase === 'analyse'),
  };
  const analyses = async (change, more = {}) => {
    writeFiles(root, change);
    analysed = 0;
    const { repos } = await localScan({ ...options, ...more });
    expect(repos).toEqual((await localScan({ paths: [root], jobs: 1, ...more })).repos);
    return analysed;
  };
  const edited = (path, language) => ({ [path]: `\n${spell(PROJECTS[language][path])}` });
  expect(await analyses({})).toBe(2);
  expect(await analyses(edited('web/store.test.js', 'javascript'))).toBe(0);
  expect(await analyses(edited('api/shell.py', 'python'), { since: 'HEAD' })).toBe(1);
});
