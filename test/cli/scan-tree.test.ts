import { readdirSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { limits } from '../../src/engine/ir/limits.ts';
import { scanTree } from '../../src/engine/scan/scan.ts';
import { makeFolder, makeGitRepo, writeFiles } from '../support/folders.ts';
import { expressApp } from './apps.ts';

const scan = (root, options = {}) => scanTree({ root, repo: 'shop', ...options });
const scanFiles = (files) => scan(makeFolder(files));
const places = ({ findings }) => findings.map(({ path, line }) => `${path}:${line}`);
const statuses = ({ files }) =>
  Object.fromEntries(files.map(({ path, status, reason }) => [path, `${status} ${reason?.code ?? ''}`.trim()]));

describe('source as people save it', () => {
  const path = 'mes modules/café.js';
  const withoutCode = ({ findings }) =>
    findings.map((finding) => ({ ...finding, flow: finding.flow.map((step) => ({ ...step, code: '' })) }));

  it.each([
    ['Latin-1', Buffer.from(expressApp(), 'latin1')],
    ['UTF-16 LE', Buffer.from(`\ufeff${expressApp()}`, 'utf16le')],
    ['UTF-16 BE', Buffer.from(`\ufeff${expressApp()}`, 'utf16le').swap16()],
    ['a BOM', `\ufeff${expressApp()}`],
    ['CRLF', expressApp().replaceAll('\n', '\r\n')],
    ['CR', expressApp().replaceAll('\n', '\r')],
  ])('gives the same finding with %s', async (_, saved) => {
    const result = await scanFiles({ [path]: saved });
    expect(places(result)).toEqual([`${path}:6`]);
    expect(withoutCode(result)).toEqual(withoutCode(await scanFiles({ [path]: expressApp() })));
  });
});

describe('bad input', () => {
  it('is listed with its cause, and hides nothing else', async () => {
    const result = await scanFiles({
      'app.js': expressApp(),
      'binary.ts': Uint8Array.from({ length: 4096 }, (_, index) => (index * 71) % 256),
      'broken.js': `${expressApp('/broken')}\nfunction ( {{ ] ;`,
      'deep.js': `${expressApp('/deep')}\nx = ${'['.repeat(20_000)}${']'.repeat(20_000)};`,
      'Deep.java': `class Deep { void f() ${'{'.repeat(20_000)}${'}'.repeat(20_000)} }`,
      'empty.js': '',
      'huge.js': ' '.repeat(limits.fileBytes + 1),
    });
    expect(places(result)).toEqual(['app.js:6', 'broken.js:6', 'deep.js:6']);
    expect(statuses(result)).toEqual({
      'app.js': 'analysed',
      'binary.ts': 'skipped binary',
      'broken.js': 'partial syntax_error',
      'deep.js': 'partial too_deep',
      'Deep.java': 'partial too_deep',
      'empty.js': 'analysed',
      'huge.js': 'skipped too_large',
    });
  });

  it('links give no duplicate and no finding from outside', async () => {
    const root = makeFolder({ 'app.js': expressApp() });
    symlinkSync('app.js', join(root, 'twin.js'));
    symlinkSync(makeFolder({ 'outside.js': expressApp() }), join(root, 'out'));
    expect(places(await scan(root))).toEqual(['app.js:6']);
  });
});

it('scans an uncommitted file, and counts a git-ignored one as skipped', async () => {
  const root = makeGitRepo({ '.gitignore': 'local.js\n' });
  writeFiles(root, { 'new.js': expressApp(), 'local.js': expressApp() });
  const result = await scan(root);
  expect([places(result), statuses(result)]).toEqual([
    ['new.js:6'],
    { 'local.js': 'skipped gitignored', 'new.js': 'analysed' },
  ]);
});

it('masks the secrets on quoted lines, and keeps their columns', async () => {
  const line = (first, second) =>
    `const password = '${first}'; exec('curl https://bot:${second}@example.com/' + host);`;
  const result = await scanFiles({ 'app.js': expressApp('/a', line('tangerine', 'quince')) });
  expect(result.findings[0].flow.at(-1).code).toBe(`  ${line('*********', '******')}`);
  expect(JSON.stringify(result)).not.toMatch(/tangerine|quince/);
});

it('keeps an id when lines move, and the rename key when the file does', async () => {
  const first = async (files) => (await scanFiles(files)).findings[0];
  const before = await first({ 'a.js': expressApp() });
  expect(await first({ 'a.js': `// New.\n\n${expressApp()}` })).toMatchObject({ id: before.id, line: 8 });
  expect((await first({ 'b.js': expressApp() })).rename_key).toBe(before.rename_key);
});

describe('the usual false alarms and misses', () => {
  const setUp =
    "const pool = new (require('pg').Pool)(), sql = require('postgres')(), fs = require('fs'), path = require('path');";
  it.each([
    ["pool.query('SELECT * FROM t WHERE a = $1', [host]);", []],
    ['sql`SELECT * FROM t WHERE a = ${host}`;', []],
    ["pool.query('SELECT * FROM t WHERE a = ' + parseInt(host, 10));", []],
    ["console.log('delete from cache: ' + host);", []],
    ["pool.query('SELECT * FROM t WHERE a = ' + host);", [89]],
    ["fs.readFileSync(path.join('/data', host));", [22]],
    ['const { body: { name } } = req; exec(name);', [78]],
    ['function run(command) { exec(command); } run(host);', [78]],
  ])('%s gives CWEs %j', async (sink, cwes) => {
    const { findings } = await scanFiles({ 'app.js': `${setUp}\n${expressApp('/a', sink)}` });
    expect(findings.map(({ cwe }) => cwe)).toEqual(cwes);
  });
});

describe('workers and the cache', () => {
  it('never change a result', async () => {
    // Enough source for three threads.
    const padding = `/* ${'padding '.repeat(10)}*/\n`.repeat(700);
    const root = makeFolder(
      Object.fromEntries(Array.from({ length: 20 }, (_, n) => [`m${n}.js`, expressApp(`/${n}`) + padding])),
    );
    const cacheDir = makeFolder();
    const phases = new Set();
    const cached = async () => {
      phases.clear();
      return JSON.stringify(await scan(root, { cacheDir, jobs: 3, onProgress: ({ phase }) => phases.add(phase) }));
    };
    const uncached = async () => JSON.stringify(await scan(root, { jobs: 1 }));

    const cold = await uncached();
    expect(JSON.parse(cold).findings).toHaveLength(20);
    expect([await cached(), phases.has('parse')]).toEqual([cold, true]);
    expect([await cached(), phases.has('parse')]).toEqual([cold, false]);
    for (const name of readdirSync(cacheDir)) truncateSync(join(cacheDir, name), 100);
    expect([await cached(), phases.has('parse')]).toEqual([cold, true]);
    expect([await cached(), phases.has('parse')]).toEqual([cold, false]);

    writeFileSync(join(root, 'm3.js'), expressApp('/3', "exec('ping');"));
    const edited = await cached();
    expect(JSON.parse(edited).findings).toHaveLength(19);
    expect(edited).toBe(await uncached());
  });

  it('notice a changed ignore file', async () => {
    const root = makeFolder({ 'app.js': expressApp() });
    const cacheDir = makeFolder();
    expect(places(await scan(root, { cacheDir }))).toEqual(['app.js:6']);
    writeFiles(root, { '.assayerignore': 'app.js' });
    expect(places(await scan(root, { cacheDir }))).toEqual([]);
  });
});

describe('a script with no extension', () => {
  const scripts = {
    'bin/www': `#!/usr/bin/env node\r\n${expressApp()}`,
    'bin/typed': `#!/usr/bin/env -S npx tsx\n${expressApp('/typed', "exec('ping ' + (host as string));")}`,
    'bin/app': `#!/usr/bin/python3.12
import os
from flask import Flask, request
app = Flask(__name__)
@app.route('/')
def ping():
    os.system('ping ' + request.args['host'])
`,
    'cgi/ping': "#!/usr/bin/env php\n<?php\nsystem('ping ' . $_GET['host']);\n",
    deploy: '#!/bin/sh\necho "$1"\n',
    LICENSE: 'node python php',
  };

  it('is scanned or listed as its first line says', async () => {
    const result = await scanFiles(scripts);
    expect(places(result).sort()).toEqual(['bin/app:7', 'bin/typed:7', 'bin/www:7', 'cgi/ping:3']);
    expect(result.files.map(({ path, language, status }) => `${path} ${language} ${status}`)).toEqual([
      'bin/app python analysed',
      'bin/typed javascript analysed',
      'bin/www javascript analysed',
      'cgi/ping php analysed',
      'deploy shell scripts skipped',
    ]);
  });

  it('is scanned when named alone, and listed when ignored', async () => {
    const root = makeFolder({ ...scripts, '.gitignore': 'www' });
    expect(places(await scan(join(root, 'bin/www')))).toEqual(['www:7']);
    expect(statuses(await scan(root))['bin/www']).toBe('skipped gitignored');
  });
});
