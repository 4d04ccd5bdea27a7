import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packageFile } from '../../src/platform/package-files.ts';
import { scanText } from './scan-text.ts';

test('the program that the architecture follows gives what it says', async () => {
  const [, program] = /```js\n(.*?)```/s.exec(readFileSync(packageFile('docs/architecture.md'), 'utf8'));
  const { findings, routes } = await scanText({ 'app.js': program });
  expect(routes.map(({ method, path }) => `${method} ${path}`).sort()).toEqual(['GET /admin', 'GET /users']);
  expect(findings).toMatchObject([
    { cap: 'sql_injection', severity: 'Critical', line: 4, routes: [{ path: '/users', parameter: 'name' }] },
  ]);
});
