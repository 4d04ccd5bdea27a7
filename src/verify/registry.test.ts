import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { ORACLES, TEMPLATES } from './registry.ts';

it.each([
  ['checks', ORACLES],
  ['templates', TEMPLATES],
])('registers every file of %s, under its own name', (folder, checks) => {
  const files = readdirSync(new URL(folder, import.meta.url)).filter((name) => !name.endsWith('.test.ts'));
  expect(checks.map(({ id }) => `${id.replaceAll('_', '-')}.ts`).sort()).toEqual(files.sort());
});
