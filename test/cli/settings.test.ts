import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { buildReport } from '../../src/app/local-scan/build-report.ts';
import { localScan } from '../../src/app/local-scan/local-scan.ts';
import { scanTree } from '../../src/engine/scan/scan.ts';
import { readSettings } from '../../src/engine/scan/settings/settings.ts';
import { queries } from '../comparison/flaws.ts';
import { assayer } from '../support/command.ts';
import { makeFolder, makeGitRepo, writeFiles } from '../support/folders.ts';

const MODEL = `library: Acme
language: javascript
types:
  acme-db:
    methods:
      perform: { sink: { kind: sql_injection, at: arg0 } }
`;
const USES_ACME = "require('express')().get('/a', (req) => require('acme-db').perform(req.query.a));\n";
const OFF = '[[rules]]\nrule = "sql_injection"\nseverity = "off"\n';

const rated = async (root, options = {}) =>
  (await scanTree({ root, repo: 'shop', jobs: 1, ...options })).findings.map(
    ({ path, severity, suppression }) => `${path} ${suppression?.reason ?? severity}`,
  );

test('the last entry that covers a finding turns it off or ranks it', async () => {
  const paths = ['app.js', 'old/a.js', 'old/kept.js', 'tools/b.js'];
  const root = makeFolder(Object.fromEntries(paths.map((path, index) => [path, queries(`/${index}`, 'a')])));
  const cacheDir = makeFolder();
  const [usual] = await rated(root, { cacheDir });
  const settings = `${OFF}paths = "old/"\nreason = "retired"
[[rules]]\npaths = ['.\\old\\kept.js']\nseverity = "default"
[[rules]]\npaths = ["tools/"]\nseverity = "Low"
[[rules]]\nrule = ["open_redirect"]\nseverity = "off"`;
  writeFiles(root, { '.assayer.toml': Buffer.from(`\ufeff${settings.replaceAll('\n', '\r\n')}`, 'utf16le') });
  expect(await rated(root, { cacheDir })).toEqual([
    usual,
    'old/a.js Turned off in .assayer.toml: retired',
    usual.replace('app.js', 'old/kept.js'),
    'tools/b.js Low',
  ]);
});

test('the settings name models and test code, and the flags add to them', async () => {
  const root = makeFolder({
    '.assayer.toml': 'models = "./rules/"\ntests.files = ["checks/"]',
    'rules/acme.yaml': MODEL,
    'app.js': USES_ACME,
    'checks/a.js': queries('/b', 'a'),
    'drills/a.js': queries('/c', 'a'),
  });
  expect(await rated(root)).toEqual([expect.stringMatching(/^app.js/), expect.stringMatching(/^drills/)]);
  expect(await rated(root, { tests: { files: ['drills/'] } })).toHaveLength(1);
  expect(await rated(root, { tests: { analyse: true } })).toHaveLength(3);
});

test.each([
  ['failon = "high"', 'failon: unknown key; the nearest valid one is fail_on'],
  ['[tests]\nfail_on = "high"', 'the nearest valid one is fail_on, which goes above the first [heading]'],
  [`${OFF}path = "a"`, 'rules[0].path: unknown key; the nearest valid one is rules[0].paths'],
  [OFF.replace('sql_injection', 'sql-injection'), 'unknown rule; the nearest valid one is sql_injection'],
  ['[[rules]]\nseverity = "off"', 'give rule, paths or both'],
  ['[rules]\nseverity = "off"', 'under a heading [[rules]]'],
  ['fail_on = high', '.assayer.toml:1:'],
  ['models = ".."', 'is not a folder inside the scanned one'],
  ['models = "linked"', 'is not a folder inside the scanned one'],
])('%j is refused with its cause', async (text, cause) => {
  const root = makeFolder({ '.assayer.toml': text });
  symlinkSync(makeFolder({ 'acme.yaml': MODEL }), join(root, 'linked'));
  await expect(readSettings(root)).rejects.toThrow(cause);
});

test("under --since the base's settings and models apply, and the change's must be valid", async () => {
  const root = makeGitRepo({ '.assayer.toml': 'fail_on = "high"\nmodels = "rules"', 'rules/acme.yaml': MODEL });
  writeFiles(root, { '.assayer.toml': OFF, 'rules/acme.yaml': MODEL.replace('perform', 'other'), 'app.js': USES_ACME });
  const { findings, repos } = buildReport(await localScan({ paths: [root], since: 'HEAD', jobs: 1 }), {});
  expect([findings.map(({ path }) => path), repos[0].fail_on]).toEqual([['app.js'], 'high']);
  writeFiles(root, { '.assayer.toml': 'rulez = []' });
  await expect(localScan({ paths: [root], since: 'HEAD' })).rejects.toThrow('the nearest valid one is rules');
});

test('the gate takes its level from the settings, unless the flag gives one', () => {
  const root = makeFolder({ '.assayer.toml': 'fail_on = "high"', 'app.js': queries('/a', 'a') });
  expect(assayer(root, ['scan'])).toMatchObject({ status: 1, stderr: expect.stringContaining('at or above high') });
  expect(assayer(root, ['scan', '--fail-on', 'none']).status).toBe(0);
});
