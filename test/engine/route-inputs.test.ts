import { expect, test } from 'vitest';
import { scanText } from './scan-text.ts';

test('a route lists its own parameters, and not those of other callbacks given to the same helper', async () => {
  const { routes } = await scanText({
    'app.js': `
      const app = require('express')();
      function when(test) { if (test()) console.log('yes'); }
      const page = (req) => req.query.page;
      app.get('/a', (req, res) => { when(() => req.query.colour); res.json(page(req)); });
      app.get('/b', (req, res) => { when(() => req.query.size); });`,
  });
  const names = routes.map(({ path, parameters }) => [path, parameters.map(({ name }) => name).sort()]);
  expect(names).toEqual([
    ['/a', ['colour', 'page']],
    ['/b', ['size']],
  ]);
});
