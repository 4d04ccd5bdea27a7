import { readdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { makeFolder } from '../../../test/support/folders.ts';
import { packageFile } from '../../platform/package-files.ts';
import { checkKindNames } from '../models/check-kinds.ts';
import { flowKindNames } from '../models/kinds.ts';
import { repoKinds } from '../models/repo-kinds.ts';
import { ruleGuides } from './rule-guides.ts';
import { scanTree } from './scan.ts';

const guides = [...ruleGuides];

test.each([
  ['flows', flowKindNames],
  ['checks', checkKindNames],
  ['repo', Object.keys(repoKinds)],
])('each file in kinds/%s is listed under its own name', async (folder, names) => {
  const parent = packageFile('src/engine/models/kinds', folder);
  const fileOf = (name) => `${name.replaceAll('_', '-')}.ts`;
  expect(readdirSync(parent).sort()).toEqual(names.map(fileOf).sort());
  for (const name of names)
    expect(Object.values(await import(join(parent, fileOf(name))))).toEqual([ruleGuides.get(name)]);
});

test('docs/rules.md is current', async () => {
  const path = packageFile('docs/rules.md');
  const [written] = /^.*?<!-- The rest is written .*?-->\n/s.exec(readFileSync(path, 'utf8'));
  const block = (language, code) => `\`\`\`${language}\n${code.trim()}\n\`\`\``;
  const rows = guides.map(
    ([id, { cwe, severity, title }]) => `| [\`${id}\`](#${id}) | ${title} | ${cwe} | ${severity} |`,
  );
  const sections = guides.flatMap(([id, { description, why, remediation, example }]) => [
    `### ${id}`,
    `${description} ${why}`,
    ...(example.model ? [block('yaml', example.model)] : []),
    block(extname(example.file).slice(1), example.bad),
    `**Fix:** ${remediation}`,
    block(extname(example.file).slice(1), example.good),
  ]);
  const table = ['| Rule | Title | CWE | Severity |', '| --- | --- | --- | --- |', ...rows].join('\n');
  await expect(`${written}\n${['## All rules', table, ...sections].join('\n\n')}\n`).toMatchFileSnapshot(path);
});

async function scanBoth(guides) {
  const scans = {};
  const models = guides.flatMap(([id, { example }]) => (example.model ? [[`${id}.yaml`, example.model]] : []));
  const modelDirs = [makeFolder(Object.fromEntries(models))];
  for (const side of ['bad', 'good']) {
    const files = guides.map(([id, { example }]) => [`${id}/${example.file}`, example[side].trimStart()]);
    scans[side] = await scanTree({ root: makeFolder(Object.fromEntries(files)), repo: side, jobs: 1, modelDirs });
  }
  return scans;
}

describe('examples', () => {
  let scans = {};
  beforeAll(async () => {
    scans = await scanBoth(guides);
  });

  test.each(guides.filter(([, { example }]) => !example.needs))(
    '%s: the bad one is reported, and the good one is clean',
    async (id, { example }) => {
      const { bad, good } = example.isWholeRepo ? await scanBoth([[id, { example }]]) : scans;
      const isOwn = ({ path }) => path === `${id}/${example.file}`;
      const shown = bad.findings.filter((finding) => isOwn(finding) && finding.confidence !== 'Low');
      expect(shown.map(({ rule }) => rule)).toEqual([id]);
      expect(good.files.find(isOwn).status).toBe('analysed');
      expect(good.findings.filter(isOwn).map(({ message }) => message)).toEqual([]);
    },
  );
});
