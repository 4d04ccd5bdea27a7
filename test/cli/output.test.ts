// What --output may replace, and what a report may show.
import { spawnSync } from 'node:child_process';
import { readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packageFile } from '../../src/platform/package-files.ts';
import { assayer } from '../support/command.ts';
import { makeFolder, readTree } from '../support/folders.ts';

const APP = `require('express')().get('/', (req) => require('child_process').exec('mysql -u root -pHunter22 ' + req.query.db));\n`;

test.each([
  [['scan', '-o', 'src/app.js']],
  [['scan', '-o', 'link.txt']],
  [['routes', '-o', 'package.json']],
  [['pentest', '--suggest-profile', '-o', 'profile']],
])('%j is refused, and changes no file', (args) => {
  const folder = makeFolder({ 'src/app.js': APP, 'package.json': '{}', profile: 'roles: []' });
  symlinkSync('src/app.js', join(folder, 'link.txt'));
  const before = readTree(folder);
  expect(assayer(folder, args)).toMatchObject({ status: 2, stderr: expect.stringContaining('would be lost') });
  expect(readTree(folder)).toEqual(before);
});

test.each(['scan-config.json', 'scan.html'])(
  'an earlier report is replaced, though %s could be a source file',
  (name) => {
    const folder = makeFolder({ 'app.js': APP });
    const write = () => [assayer(folder, ['scan', '-o', name]).status, statSync(join(folder, name)).ino];
    const [[first, firstFile], [second, secondFile]] = [write(), write()];
    expect([first, second]).toEqual([0, 0]);
    expect(secondFile).not.toBe(firstFile);
    const report = readFileSync(join(folder, name), 'utf8');
    expect(report).toContain('mysql -u root -p********');
    expect(report).not.toContain('Hunter22');
  },
);

test('a write that runs out of room leaves the old report whole', () => {
  const folder = makeFolder({ 'app.js': APP, 'report.json': 'The old report' });
  const before = readTree(folder);
  const command = [process.execPath, packageFile('dist/assayer.js'), 'scan', '--no-cache', '-o', 'report.json'];
  const { status, stderr } = spawnSync('sh', ['-c', 'ulimit -f 1; exec "$@"', 'sh', ...command], {
    cwd: folder,
    env: { PATH: process.env.PATH },
    encoding: 'utf8',
  });
  expect([status, stderr]).toEqual([2, expect.stringContaining('Cannot write report.json')]);
  expect(readTree(folder)).toEqual(before);
});
