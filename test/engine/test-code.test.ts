import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scanText } from './scan-text.ts';

const PROGRAM = {
  'web/app.js': `const app = require('express')(); const { run, mount } = require('./jobs');
app.get('/job', (req) => run(req.query.name)); app.get('/list', () => mount('ls')); module.exports = app;`,
  'web/jobs.js': `const { exec } = require('child_process');
exports.run = (line) => exec(line); exports.mount = (line) => exec(line);`,
  'api/views.py': `import os\nfrom flask import Flask, request\napp = Flask(__name__)
def listing(folder): os.system(folder)
@app.route('/ping')\ndef ping(): os.system(request.args['host'])`,
  'go.mod': 'module shop\n',
  'main.go': `package main\nimport ("net/http"; "os")\ntype Store interface{ Open(name string) }\nvar store Store
func open(name string) { os.Open(name) }
func main() { http.HandleFunc("/file", func(w http.ResponseWriter, r *http.Request) { store.Open(r.FormValue("f")); os.Remove(r.FormValue("f")) }) }`,
  'src/main/java/Tool.java': `import org.springframework.web.bind.annotation.*;\n@RestController class Tool {
static void run(String line) throws Exception { Runtime.getRuntime().exec(line); }
@GetMapping("/tool") void tool(@RequestParam String q) throws Exception { new java.io.FileInputStream(q); } }`,
  'lib.php':
    "<?php function launch($line) { system($line); }\nif (isset($_GET['to'])) header('Location: ' . $_GET['to']);",
};

/** Each registers a route, feeds input to a helper of the program, or stands in for a part of it. */
const TESTS = {
  'web/jobs.test.js': `const { test } = require('node:test'); const app = require('./app'); const { mount } = require('./jobs');
test('x', () => app.get('/fake', (req) => mount(req.query.name)));`,
  'web/__tests__/stub.js': `import { it } from 'vitest'; import './support.js'; it('x', () => {});`,
  'api/tests/test_views.py': `import pytest\nfrom flask import request\nfrom api.views import app, listing
@app.route('/fake')\ndef test_fake(): listing(request.args['x'])`,
  'main_test.go': `package main\nimport "testing"\ntype fake struct{}\nfunc (fake) Open(name string) { open(name) }
func TestOpen(t *testing.T) { store = fake{} }`,
  'src/test/java/ToolTest.java': `import org.junit.jupiter.api.Test;\nimport org.springframework.web.bind.annotation.*;
@RestController class ToolTest { @Test @GetMapping("/fake") void fake(@RequestParam String q) throws Exception { Tool.run(q); } }`,
  'tests/LibTest.php': `<?php use PHPUnit\\Framework\\TestCase; require '../lib.php';
class LibTest extends TestCase { function testLaunch() { launch($_GET['x']); } }`,
};

test('adding tests changes no finding and no route of the program', async () => {
  const { findings, routes } = await scanText(PROGRAM);
  expect(findings.map(({ path }) => path)).toEqual([
    'api/views.py',
    'lib.php',
    'main.go',
    'src/main/java/Tool.java',
    'web/jobs.js',
  ]);
  const all = Object.entries(TESTS);
  const property = fc.asyncProperty(fc.subarray(all, { minLength: 1 }), async (added) => {
    const result = await scanText({ ...PROGRAM, ...Object.fromEntries(added) });
    expect([result.findings, result.routes]).toEqual([findings, routes]);
    expect(result.files.filter(({ role }) => role === 'test')).toHaveLength(added.length);
  });
  await fc.assert(property, { seed: 5, numRuns: 6, examples: [[all]] });
});

test('tests are searched for secrets, and their flows are followed on request', async () => {
  const secret = `const token = 'ghp_${'Aq7Lm2Xv9'.repeat(4)}';`;
  const files = { ...PROGRAM, 'web/jobs.test.js': `${TESTS['web/jobs.test.js']}\n${secret}` };
  const inWeb = ({ findings }) => findings.filter(({ path }) => path.startsWith('web/')).map(({ cap }) => cap);
  expect(inWeb(await scanText(files))).toEqual(['command_injection', 'hardcoded_secret']);
  expect(inWeb(await scanText(files, { tests: { analyse: true } }))).toEqual([
    'command_injection',
    'command_injection',
    'hardcoded_secret',
  ]);
});

test('a file that the program uses is no test, whatever its name', async () => {
  const { findings } = await scanText({
    'app.js': `require('express')().get('/speed', require('./test/speed.test.js'));`,
    'test/speed.test.js': `require('node:test'); module.exports = (req) => require('child_process').exec(req.query.host);`,
  });
  expect(findings).toMatchObject([{ cap: 'command_injection', severity: 'Critical' }]);
});
