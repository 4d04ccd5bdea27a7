import { expect, test } from 'vitest';
import { makeFolder } from '../../../test/support/folders.ts';
import { scanTree } from '../scan/scan.ts';

async function noticesOf(files) {
  const { unchecked } = await scanTree({ root: makeFolder(files), repo: 'shop', jobs: 1 });
  return unchecked.filter((sentence) => /web framework|no route that|no model/.test(sentence));
}

const served = "require('express')().get('/', (req, res) => res.end());";

test('names a web framework whose routes were not found, in its own language', async () => {
  const files = {
    'package.json': '{"dependencies": {"express": "5"}}',
    'app.js': served,
    'api/requirements.txt': 'flask-cors==4\r\nCherryPy>=18\r\n',
    'api/app.py': 'print(1)',
  };
  expect(await noticesOf(files)).toEqual([
    expect.stringContaining('api/requirements.txt asks for the web framework CherryPy'),
  ]);
  expect(await noticesOf({ 'package.json': '{"devDependencies": {"express": "5"}}', 'a.js': 'f()' })).toEqual([]);
});

test('counts the handlers that no route leads to', async () => {
  const handlers = Array.from({ length: 10 }, (_, n) => `exports.h${n} = (req, res) => res.json(req.body.a);`);
  expect(await noticesOf({ 'app.js': served, 'lost.js': handlers.join('\n') })).toEqual([
    expect.stringMatching(/^10 functions read requests .* lost\.js/),
  ]);
});

test('names the libraries without a model that get input, and no others', async () => {
  const code = `const vault = require('@acme/vault/client');
    const timer = require('acme-timer');
    function keep(name) { vault.put('a/' + name); vault.drop(name); }
    require('express')().get('/', (req, res) => {
      vault.get(req.query.name); keep(req.query.name);
      timer.start('a'); timer.start('b'); timer.start('c');
    });`;
  expect(await noticesOf({ 'app.js': code })).toEqual([expect.stringMatching(/most in @acme\/vault \(3\)\.$/)]);
});
