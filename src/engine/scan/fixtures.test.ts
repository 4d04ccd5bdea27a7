// Scans each fixture folder as one repo and compares the result with the comments in it. See docs/models.md.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { packageFile } from '../../platform/package-files.ts';
import { scanTree } from './scan.ts';

const folders = (parent) =>
  existsSync(parent)
    ? readdirSync(parent, { withFileTypes: true })
        .filter((entry) => entry.isDirectory())
        .map((entry) => entry.name)
    : [];

const modelFixtures = folders(packageFile('models')).flatMap((language) =>
  folders(packageFile('models', language)).map((library) => [
    `${language}/${library}`,
    packageFile('models', language, library, 'fixtures'),
  ]),
);
const languageFixtures = folders(packageFile('src/engine/languages')).flatMap((language) => {
  const parent = packageFile('src/engine/languages', language, 'fixtures');
  return folders(parent).map((name) => [`${language}/${name}`, join(parent, name)]);
});

const MARKER =
  /\b(expect|expect-low|miss|false-alarm|route|access): (.*?)(?=\s+(?:expect|expect-low|miss|false-alarm|route|access): |\s*(?:\*\/|-->|#\}|(?:--)?%>|\?>|--\}\}|\}\}|$))/g;

function markersIn(root) {
  return readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .flatMap((entry) => {
      const file = join(entry.parentPath, entry.name);
      const path = file.slice(root.length + 1).replaceAll('\\', '/');
      return readFileSync(file, 'utf8')
        .split('\n')
        .flatMap((line, index) =>
          [...line.matchAll(MARKER)].flatMap(([, marker, items]) =>
            items.split(/,\s+/).map((item) => ({ marker, item: item.trim(), at: `${path}:${index + 1}` })),
          ),
        );
    });
}

const describeRoute = ({ method, path, location, parameter }) => `${method} ${path} ${location}:${parameter}`;

async function check(root) {
  const markers = markersIn(root);
  expect(markers, 'a fixture states what it expects').not.toEqual([]);
  const { findings, routes, files } = await scanTree({ root, repo: 'fixture', jobs: 1 });
  const problems = files
    .filter(({ status }) => status === 'partial')
    .map(({ path, reason }) => `${path}: ${reason.message}`);

  const unexplained = new Set(findings);
  for (const { marker, item, at } of markers.filter(({ marker }) => marker !== 'route' && marker !== 'access')) {
    const [kind, via] = item.split(' via ');
    const matching = findings.filter(({ path, line, cap }) => `${path}:${line}` === at && cap === kind);
    for (const finding of matching) unexplained.delete(finding);
    const reached = matching.flatMap((finding) => finding.routes.map(describeRoute));
    const isLow = matching.every(({ confidence }) => confidence === 'Low');
    if (marker === 'miss') {
      if (matching.length > 0) problems.push(`${at}: ${kind} is found now`);
    } else if (matching.length === 0) problems.push(`${at}: ${kind} is not found`);
    else if (marker !== 'false-alarm' && isLow !== (marker === 'expect-low'))
      problems.push(`${at}: ${kind} has confidence ${matching[0].confidence}`);
    else if (via && !reached.some((route) => route === via || route.startsWith(`${via} `) || route === `${via}:null`)) {
      problems.push(`${at}: not via ${via} but [${reached.join(', ')}]`);
    }
  }
  for (const { path, line, cap, confidence } of unexplained)
    problems.push(`${path}:${line}: unmarked ${cap} (${confidence})`);

  for (const { path, line, confidence, confidence_reasons } of findings)
    if ((confidence === 'High') !== (confidence_reasons.length === 0))
      problems.push(`${path}:${line}: confidence ${confidence} with ${confidence_reasons.length} reasons`);

  const marked = markers.filter(({ marker }) => marker === 'route').map(({ at, item }) => `${at}: route ${item}`);
  const listed = routes.map(({ method, path, handler }) => `${handler.path}:${handler.line}: route ${method} ${path}`);
  problems.push(...marked.filter((route) => !listed.includes(route)).map((route) => `${route} is not found`));
  if (marked.length > 0)
    problems.push(...listed.filter((route) => !marked.includes(route)).map((route) => `${route} is unmarked`));
  const mapped = routes.map(({ method, path, access }) =>
    [method, path, access.level, access.guards.at(-1)?.role].filter(Boolean).join(' '),
  );
  for (const { item, at } of markers.filter(({ marker, item }) => marker === 'access' && !mapped.includes(item)))
    problems.push(`${at}: not ${item} but [${mapped.filter((row) => row.startsWith(item.match(/^\S+ \S+ /)[0]))}]`);
  expect(problems).toEqual([]);
}

describe('model fixtures', () => {
  test.each(modelFixtures)('%s', (_name, root) => check(root));
});

describe('language fixtures', () => {
  test.each(languageFixtures)('%s', (_name, root) => check(root));
});

describe('route fixtures', () => {
  const parent = packageFile('src/engine/routes/fixtures');
  test.each(folders(parent))('%s', (name) => check(join(parent, name)));
});

describe('text fixtures', () => {
  const parent = packageFile('src/engine/taint/fixtures');
  test.each(folders(parent))('%s', (name) => check(join(parent, name)));
});
