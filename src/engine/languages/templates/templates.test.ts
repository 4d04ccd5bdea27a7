import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { makeFolder } from '../../../../test/support/folders.ts';
import { packageFile } from '../../../platform/package-files.ts';
import { Row } from '../../ir/instructions.ts';
import { scanTree } from '../../scan/scan.ts';
import { lowerFile } from '../lower-file.ts';
import { templates } from './index.ts';

const samples = ['src/engine/languages/templates/fixtures', 'models/template/runtime/fixtures'].flatMap((folder) =>
  readdirSync(packageFile(folder), { recursive: true, encoding: 'utf8' })
    .filter((path) => templates.templates.claims(path))
    .map((path) => [path, readFileSync(packageFile(folder, path), 'utf8')]),
);
const scan = (files) => scanTree({ root: makeFolder(files), repo: 'fixture', jobs: 1 });

test('a template with any part cut out is lowered, and every position stays inside it', async () => {
  const property = fc.asyncProperty(
    fc.constantFrom(...samples),
    fc.nat(),
    fc.nat(80),
    async ([path, whole], at, length) => {
      const text = whole.slice(0, at % whole.length) + whole.slice((at % whole.length) + length);
      const { code } = await lowerFile(templates, path, text, packageFile('dist/grammars'));
      for (let row = 0; row < code.length; row += Row.size) {
        const [start, end] = [code[row + Row.start], code[row + Row.end]];
        if (start < 0 || end < start || end > text.length) throw new Error(`${start} to ${end} of ${text.length}`);
      }
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 400 });
});

test('plain pages and XML are in no list, even when ignored, and an ignored template is', async () => {
  const { files } = await scan({
    '.gitignore': 'report.html\nold.ejs\n',
    'index.html': '<p>Hello</p><script>console.log(1)</script>',
    'report.html': '<p>Done</p>',
    'pom.xml': '<project/>',
    'old.ejs': '<%- a %>',
    'page.html': '<p>{{ a }}</p>',
  });
  expect(files.map(({ path, status }) => `${path} ${status}`)).toEqual(['old.ejs skipped', 'page.html analysed']);
});

test("a finding covers its tag, and the template's own comment suppresses it", async () => {
  const { findings } = await scan({
    'app.js': "require('express')().get('/', (req, res) => res.render('a', req.query));",
    'views/a.ejs': '<p><%- name %></p>\n\n<%# assayer-ignore: staff only %>\n<%- note %>',
  });
  expect(findings.filter(({ cap }) => cap === 'xss')).toMatchObject([
    { path: 'views/a.ejs', line: 1, column: 4, end_column: 15, suppression: null },
    { line: 4, suppression: { reason: 'staff only' } },
  ]);
});
