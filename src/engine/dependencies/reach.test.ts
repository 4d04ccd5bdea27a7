import { expect, test } from 'vitest';
import { advisory, advisoryFolder, npmLock } from '../../../test/support/advisories.ts';
import { makeFolder, writeFiles } from '../../../test/support/folders.ts';
import { scanTree } from '../scan/scan.ts';

const scan = async (root, advisories, more = {}) =>
  (await scanTree({ root, repo: 'shop', advisories, jobs: 1, ...more })).findings.filter(
    ({ dependency }) => dependency,
  );
const rows = (findings) =>
  findings
    .map(({ dependency: { name, version, reach }, severity }) => `${name} ${version} ${reach} ${severity}`)
    .sort();
const flawsIn = (ecosystem, ...names) =>
  advisoryFolder(...names.map((name, index) => advisory(`GHSA-${index}`, ecosystem, name, '9.0.0')));

const SERVER = `
const express = require('express');
const _ = require('lodash');
const trim = require('left-trim');
require('side-effect');
const { wrap } = require('wrapper');
const app = express();
function settle(given) { return _.merge({}, given); }
app.post('/settings', (req, res) => res.json(settle(req.body.theme)));
app.get('/name', (req, res) => res.json(trim('fixed')));
`;

test('npm: input, a call, an import, a dependency of an import, and no use', async () => {
  const direct = ['lodash', 'left-trim', 'side-effect', 'wrapper', 'tested', 'idle'];
  const lock = JSON.parse(npmLock(Object.fromEntries(direct.map((name) => [name, '1.0.0']))));
  lock.packages['node_modules/wrapper'].dependencies = { inner: '1' };
  lock.packages['node_modules/inner'] = { version: '1.0.0' };
  lock.packages['node_modules/idle'].dependencies = { lodash: '0' };
  lock.packages['node_modules/idle/node_modules/lodash'] = { version: '0.1.0' };
  const root = makeFolder({
    'package-lock.json': JSON.stringify(lock, null, 2),
    'app.js': SERVER,
    'test/a.test.js': "require('tested')();",
    'other/package-lock.json': npmLock({ lodash: '2.0.0' }),
  });
  const advisories = flawsIn('npm', 'lodash', 'left-trim', 'side-effect', 'inner', 'tested');
  const findings = await scan(root, advisories);
  expect(rows(findings)).toEqual([
    'inner 1.0.0 imported High',
    'left-trim 1.0.0 called High',
    'lodash 0.1.0 unseen Medium',
    'lodash 1.0.0 input High',
    'lodash 2.0.0 unknown High',
    'side-effect 1.0.0 imported High',
    'tested 1.0.0 unseen Medium',
  ]);
  const reached = findings.find(({ dependency }) => dependency.reach === 'input');
  expect(reached.routes).toEqual([{ method: 'POST', path: '/settings', parameter: 'theme', location: 'body' }]);
  expect(reached.flow.map(({ path, kind }) => `${kind} ${path}`)).toEqual([
    'source app.js',
    'call app.js',
    'call app.js',
    'sink package-lock.json',
  ]);
  expect(reached.message).toContain('Request input reaches `lodash.merge`. GHSA-0 names no function');
  expect(rows(await scan(root, advisories, { files: ['package-lock.json', 'app.js'] }))).toContain(
    'tested 1.0.0 unknown High',
  );
});

test("Go: an advisory's symbols decide, and another major version is another module", async () => {
  const naming = (id, name, ...symbols) =>
    advisory(
      id,
      'Go',
      name,
      '9.0.0',
      { database_specific: { severity: 'MODERATE' } },
      { ecosystem_specific: { imports: [{ path: `${name}/codec`, symbols }] } },
    );
  const advisories = advisoryFolder(
    naming('GO-1', 'a.example/x/v2', 'Decoder.Decode'),
    naming('GO-2', 'a.example/x/v2', 'Parse'),
    naming('GO-3', 'a.example/x/v2', 'Encode', 'Other.Parse'),
    naming('GO-4', 'a.example/x', 'Parse'),
  );
  const root = makeFolder({
    'go.mod': 'module shop\ngo 1.22\nrequire (\n a.example/x v1.0.0\n a.example/x/v2 v2.0.0\n)\n',
    'main.go': `package main
import (
  "net/http"
  "a.example/x/v2/codec"
)
func main() {
  codec.Parse("fixed")
  http.HandleFunc("/load", func(w http.ResponseWriter, r *http.Request) {
    var out string
    codec.NewDecoder(r.URL.Query().Get("q")).Decode(&out)
  })
}`,
  });
  const findings = await scan(root, advisories);
  expect(rows(findings)).toEqual(['a.example/x v1.0.0 unseen Low', 'a.example/x/v2 v2.0.0 input High']);
  expect(findings[1].dependency.advisories.map(({ id, reach }) => `${id} ${reach}`)).toEqual([
    'GO-1 input',
    'GO-2 called',
    'GO-3 imported',
  ]);
});

const pom = (...names) =>
  `<project><dependencies>${names
    .map((name) => name.split(':'))
    .map(
      ([g, a]) => `<dependency><groupId>${g}</groupId><artifactId>${a}</artifactId><version>1.0</version></dependency>`,
    )
    .join('\n')}</dependencies></project>`;
const composed = (name, prefix) => ({ name, version: '1.0', autoload: { 'psr-4': { [prefix]: 'src' } } });

test.each([
  [
    'PyPI',
    ['pyyaml', 'pillow', 'python-idle'],
    {
      'requirements/base.txt': 'PyYAML==1.0\nPillow==1.0\npython-idle==1.0\n',
      'app.py': `import yaml\nfrom PIL import Image\nfrom flask import Flask, request\napp = Flask(__name__)\nImage.open('a.png')\n@app.post('/a')\ndef a():\n    return yaml.safe_load(request.form['a'])\n`,
    },
  ],
  [
    'Maven',
    ['org.yaml:snakeyaml', 'com.fasterxml.jackson.core:jackson-databind', 'org.yaml:idle'],
    {
      'pom.xml': pom('org.yaml:snakeyaml', 'com.fasterxml.jackson.core:jackson-databind', 'org.yaml:idle'),
      'src/A.java': `import org.yaml.snakeyaml.Yaml;\nimport org.springframework.web.bind.annotation.*;
@RestController class A {
  Object mapper = new com.fasterxml.jackson.databind.ObjectMapper();
  @PostMapping("/a") Object a(@RequestParam String text) { return new Yaml().load(text); }
}`,
    },
  ],
  [
    'Packagist',
    ['acme/text', 'acme/clock', 'acme/idle'],
    {
      'composer.lock': JSON.stringify({
        packages: [
          composed('acme/text', 'Words\\'),
          composed('acme/clock', 'Acme\\Time\\'),
          composed('acme/idle', 'Acme\\Idle\\'),
        ],
      }),
      'index.php': `<?php\nuse Words\\Parser;\n\\Acme\\Time\\Clock::now();\n$parser = new Parser();\necho $parser->parse($_GET['a']);`,
    },
  ],
])('%s: a package is known by the name that code imports', async (ecosystem, names, files) => {
  const findings = await scan(makeFolder(files), flawsIn(ecosystem, ...names));
  const reachOf = (name) => findings.find(({ dependency }) => dependency.name === name)?.dependency.reach;
  expect(names.map(reachOf)).toEqual(['input', 'called', 'unseen']);
});

test('a new advisory is ranked though the code is in the cache, and changes no other finding', async () => {
  const root = makeFolder({
    'package-lock.json': npmLock({ lodash: '1.0.0', 'left-trim': '1.0.0' }),
    'app.js': `${SERVER}app.get('/run', (req) => eval(_.trim(req.query.code)));`,
  });
  const advisories = flawsIn('npm', 'left-trim');
  const options = { root, repo: 'shop', jobs: 1, cacheDir: makeFolder() };
  const plain = await scanTree(options);
  await scanTree({ ...options, advisories });
  writeFiles(advisories, { 'new.json': JSON.stringify(advisory('GHSA-9', 'npm', 'lodash')) });
  const { findings, work } = await scanTree({ ...options, advisories });
  expect(rows(findings.filter(({ dependency }) => dependency))).toContain('lodash 1.0.0 input High');
  expect(plain.findings).not.toEqual([]);
  expect([findings.filter(({ dependency }) => !dependency), work]).toEqual([plain.findings, plain.work]);
});

test('Go: calls are followed through a vendor folder', async () => {
  const naming = (id, ...symbols) =>
    advisory(
      id,
      'Go',
      'b.example/html',
      '9.0.0',
      {},
      { ecosystem_specific: { imports: [{ path: 'b.example/html', symbols }] } },
    );
  const advisories = advisoryFolder(
    naming('GO-1', 'Tokenizer.Next'),
    naming('GO-2', 'Render'),
    naming('GO-3', 'Tokenizer.Raw'),
  );
  const root = makeFolder({
    'go.mod': 'module shop\ngo 1.22\nrequire a.example/reader v1.0.0\nrequire b.example/html v1.0.0 // indirect\n',
    'main.go': 'package main\n\nimport "a.example/reader"\n\nfunc main() {\n\treader.Title("page")\n}\n',
    'vendor/modules.txt': '',
    'vendor/a.example/reader/reader.go': `package reader\n\nimport (\n\th "b.example/html"\n)
func Title(page string) { first(page) }
func first(page string) {
	// h.Render(page)
	h.NewTokenizer(page).Next()
}
func Unused() { h.Render("") }`,
    'vendor/b.example/html/html.go': `package html
type Tokenizer struct{}
func NewTokenizer(page string) *Tokenizer { return nil }
func (t *Tokenizer) Next() {}
func (t *Tokenizer) Raw() {}
func Render(page string) {}`,
  });
  const [{ dependency, message, flow }] = await scan(root, advisories);
  expect(dependency.advisories.map(({ id, reach }) => `${id} ${reach}`)).toEqual([
    'GO-1 called',
    'GO-2 imported',
    'GO-3 imported',
  ]);
  expect(message).toContain(
    'uses a.example/reader, whose vendored code leads to the vulnerable `b.example/html.Tokenizer.Next`',
  );
  expect(flow[0]).toMatchObject({ path: 'main.go', line: 6, column: 2 });
});
