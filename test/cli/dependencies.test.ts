import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { Spec, Validation } from '@cyclonedx/cyclonedx-library';
import { expect, test } from 'vitest';
import { vulnerableDependency } from '../../src/engine/models/kinds/repo/vulnerable-dependency.ts';
import { runChild } from '../../src/platform/child.ts';
import { packageFile } from '../../src/platform/package-files.ts';
import { advisory, advisoryFolder, archiveOf, npmLock, startMirror } from '../support/advisories.ts';
import { assayer, scanJson } from '../support/command.ts';
import { commit, makeFolder, makeGitRepo } from '../support/folders.ts';

const LODASH = advisory('GHSA-1', 'npm', 'lodash', '4.17.21', { aliases: ['CVE-2030-1'] });

test('a scan says that it has no advisories, and after an update finds the flaw without asking anyone', async () => {
  const { file, bad, good } = vulnerableDependency.example;
  const root = makeFolder({ [`old/${file}`]: bad, [`new/${file}`]: good, Dockerfile: 'FROM scratch\n' });
  const [HOME, mirror] = [makeFolder(), await startMirror()];
  const before = assayer(root, ['scan'], { HOME }).stdout.replace(/\s+/g, ' ');
  expect(before).toContain('there is no advisory database');
  expect(before).toContain('Dockerfiles are not checked (Dockerfile)');

  mirror.archives.npm = await archiveOf([LODASH]);
  const update = await runChild(
    process.execPath,
    [packageFile('dist/assayer.js'), 'advisories', 'update', '--mirror', mirror.url],
    { env: { HOME } },
  );
  expect(update.stdout).toContain('npm: 1 record');
  mirror.requests.length = 0;
  const { status, stdout } = assayer(root, ['scan', '--format', 'json', '--fail-on', 'high'], { HOME });
  expect(status).toBe(1);
  expect(JSON.parse(stdout).findings).toMatchObject([
    {
      ...{
        path: 'old/package.json',
        line: 2,
        cap: 'vulnerable_dependency',
        remediation: 'Upgrade lodash to 4.17.21 or later.',
      },
      dependency: { version: '4.17.4', advisories: [{ id: 'CVE-2030-1', aliases: ['GHSA-1'] }] },
    },
  ]);
  expect(mirror.requests).toEqual([]);
});

test('--since blames a change for the packages that it brought in, and stale or missing advisories are stated', () => {
  const advisories = advisoryFolder(LODASH, advisory('GHSA-2', 'npm', 'left-trim', '2.0.0'));
  for (const id of ['GHSA-1', 'GHSA-2']) utimesSync(join(advisories, `${id}.json`), 1e9, 1e9);
  const root = makeGitRepo({
    'package-lock.json': npmLock({ lodash: '4.17.4' }),
    'go.mod': 'module a\ngo 1.22\nrequire b.example/c v1.0.0\n',
  });
  commit(root, { 'package-lock.json': npmLock({ 'left-trim': '1.0.0', lodash: '4.17.4' }) });
  const { findings, summary } = scanJson(root, '--advisories', advisories, '--since', 'HEAD~');
  expect(findings.map(({ dependency }) => dependency.name)).toEqual(['left-trim']);
  expect(summary.reading.statement).toMatch(/advisories are \d+ days old.*no advisories for Go/);
});

test("the SBOM passes CycloneDX's schema", async () => {
  const root = makeFolder({
    'package-lock.json': npmLock({ '@s/a': '1.0.0' }),
    'web/package-lock.json': npmLock({ '@s/a': '1.0.0', OldName: '1.0.0' }),
    'go.mod': 'module a\ngo 1.22\nrequire b.example/c/v2 v2.0.0\n',
    'gradle.lockfile': 'org.g:t:3.0=testCompileClasspath\n',
    'requirements.txt': 'Py_Thing==1.0\nloose\n',
  });
  const { stdout, stderr } = assayer(root, ['sbom']);
  const validator = new Validation.JsonStrictValidator(Spec.Version.v1dot6);
  expect(await validator.validate(stdout)).toBeNull();
  expect(await validator.validate(stdout.replace('"excluded"', '"other"'))).not.toBeNull();
  const { components, compositions } = JSON.parse(stdout);
  expect(components.map(({ purl, scope }) => `${purl} ${scope}`)).toEqual([
    'pkg:golang/b.example/c/v2@v2.0.0 required',
    'pkg:maven/org.g/t@3.0 excluded',
    'pkg:pypi/py-thing@1.0 required',
    'pkg:npm/%40s/a@1.0.0 required',
    'pkg:npm/OldName@1.0.0 required',
  ]);
  expect(compositions[0].aggregate).toBe('incomplete');
  expect(stderr).toContain('some of the versions in requirements.txt');
});
