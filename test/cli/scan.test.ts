import { readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { assayer, scanJson } from '../support/command.ts';
import { commit, git, makeFolder, makeGitRepo, writeFiles } from '../support/folders.ts';
import { expressApp, REDIRECT_APP } from './apps.ts';

const paths = (report) => report.findings.map(({ path }) => path);

describe('assayer scan', () => {
  it('prints the flaw with its route, code and fix, and exits 0 by default', () => {
    const { status, stdout, stderr } = assayer(makeFolder({ 'web/app.js': expressApp() }), ['scan', 'web']);
    expect([status, stderr]).toEqual([0, '']);
    expect(stdout).toMatch(/Command injection {2}web\/app\.js:6:/);
    expect(stdout).toContain('Route: GET /ping (query host)');
    expect(stdout).toMatch(/6 \| exec\('ping ' \+ host\);\n +\| +\^+\n {2}Fix: /);
    expect(stdout).toContain('1 finding (1 critical) in 1 file');
    expect(stdout).not.toContain('\x1b');
  });

  it('exits 1 only at or above --fail-on', () => {
    const root = makeFolder({ 'app.js': REDIRECT_APP });
    expect(scanJson(root).findings).toMatchObject([{ severity: 'Medium' }]);
    expect(['low', 'Medium', 'high'].map((level) => assayer(root, ['scan', '--fail-on', level]).status)).toEqual([
      1, 1, 0,
    ]);
  });

  it.each([
    [['scan', 'missing'], 'no such file'],
    [['scan', '--format', 'xml'], 'Allowed choices'],
    [['scan', '--jobs', '0'], 'whole number'],
    [['scan', '--models', 'missing'], 'not a folder'],
    [['scan', '--models', 'models'], 'broken.yaml'],
    [['scan', '--models', '.config'], 'holds no .yaml'],
    [['scan', '--baseline', 'app.js'], 'not valid JSON, from line 1'],
    [['scan', '--baseline', '.config/empty.json'], 'it is empty'],
    [['scan', '--baseline', '.config/merged.json'], 'merge conflict'],
    [['scan', '--baseline', 'other.json'], 'not a JSON or SARIF report'],
    [['scan', '--baseline', 'other.json', '--output', './other.json'], 'would overwrite'],
    [['scan', '--output', 'models'], 'it is a folder'],
    [['scan', '--since', 'main'], 'needs a git checkout'],
    [['scam'], 'Did you mean scan'],
  ])('exits 2 on %j, naming the cause', (args, cause) => {
    const root = makeFolder({
      'app.js': expressApp(),
      'other.json': '{}',
      'models/broken.yaml': 'nonsense: 1',
      '.config/empty.json': '',
      '.config/merged.json': '{\n<<<<<<< HEAD\n',
    });
    expect(assayer(root, args)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
  });

  it('does not call a tree clean when it analysed none of it', () => {
    const { stdout } = assayer(makeFolder({ 'app.rb': 'system(params[:a])' }), ['scan']);
    expect(stdout).toContain('Assayer does not analyse Ruby');
    expect(stdout).toContain('No file was analysed');
    expect(stdout).not.toContain('No findings');
  });

  it("writes --output in the format of the file's extension", () => {
    const root = makeFolder({ 'app.js': expressApp() });
    const output = join(makeFolder(), 'reports/scan.sarif');
    expect(assayer(root, ['scan', '--output', output])).toMatchObject({ status: 0, stdout: '' });
    const [result] = JSON.parse(readFileSync(output, 'utf8')).runs[0].results;
    expect(result.locations[0].physicalLocation).toMatchObject({
      artifactLocation: { uri: 'app.js' },
      region: { startLine: 6 },
    });
  });

  it('scans several folders as repos, and several files together', () => {
    const root = makeFolder({ 'a/app.js': expressApp(), 'b/app.js': expressApp(), 'b/unnamed.js': REDIRECT_APP });
    const { findings } = scanJson(root, 'a', 'b', './a/');
    expect(findings.map(({ repo, path }) => `${repo} ${path}`)).toEqual(['a app.js', 'b app.js', 'b unnamed.js']);
    expect(new Set(findings.map(({ id }) => id)).size).toBe(3);
    expect(paths(scanJson(root, 'a/app.js', 'b/app.js'))).toEqual(['a/app.js', 'b/app.js']);
  });

  it('leaves a suppressed finding out of every format and the exit code alike', () => {
    const root = makeFolder({ 'app.js': expressApp('/ping', 'exec(host); // assayer-ignore: admins only') });
    const output = (format) => assayer(root, ['scan', '--fail-on', 'low', '--format', format]);
    const [text, markdown, json, sarif] = ['text', 'markdown', 'json', 'sarif'].map(output);
    expect([text, markdown, json, sarif].map(({ status }) => status)).toEqual([0, 0, 0, 0]);
    for (const { stdout } of [text, markdown]) expect(stdout).toMatch(/No findings[\s\S]*1 suppressed/);
    expect(JSON.parse(json.stdout)).toMatchObject({ findings: [], summary: { suppressed: 1 } });
    expect(JSON.parse(sarif.stdout).runs).toMatchObject([{ results: [], properties: { suppressed: 1 } }]);
  });

  it('takes extra models, notices when they change, and holds back what they are unsure of', () => {
    const model = (confidence) => `library: legacy-db
language: javascript
types:
  legacy-db:
    methods:
      launch: { sink: { kind: sql_injection, at: arg0, confidence: ${confidence} } }
`;
    const root = makeFolder({ 'app.js': expressApp('/a', "require('legacy-db').launch(host);") });
    const models = makeFolder({ 'db.yaml': model('High').replaceAll('\n', '\r') });
    const cache = ['--cache-dir', makeFolder()];
    expect(scanJson(root, ...cache).summary).toMatchObject({ findings: 0, quarantined: 0 });
    const flags = [...cache, '--models', models];
    expect(scanJson(root, ...flags).summary).toMatchObject({ findings: 1, quarantined: 0 });
    writeFiles(models, { 'db.yaml': model('Low') });
    expect(scanJson(root, ...flags, '--fail-on', 'low').summary).toMatchObject({ findings: 0, quarantined: 1 });
    expect(assayer(root, ['scan', ...flags, '--fail-on', 'low', '--include-quarantine']).status).toBe(1);
  });

  it('writes nothing into the tree, even when that holds the usual cache folder', () => {
    const root = makeFolder({ 'app.js': expressApp() });
    expect(assayer(root, ['scan'], { HOME: root }).status).toBe(0);
    expect(readdirSync(root)).toEqual(['app.js']);
    expect(readFileSync(join(root, 'app.js'), 'utf8')).toBe(expressApp());
  });
});

describe('--baseline', () => {
  it.each(['json', 'sarif'])('in %s hides old findings in another checkout, moved or renamed', (format) => {
    const baseline = join(makeFolder(), 'baseline');
    const { stdout } = assayer(makeFolder({ 'a.js': expressApp('/a'), 'b.js': expressApp('/b') }), [
      'scan',
      '-f',
      format,
    ]);
    // As PowerShell's `>` saves it.
    writeFileSync(baseline, `\ufeff${stdout}`, 'utf16le');
    const later = makeFolder({
      'a.js': `\n\n${expressApp('/a')}`,
      'renamed.js': expressApp('/b'),
      'new.js': expressApp('/c'),
    });
    const report = scanJson(later, '--baseline', baseline);
    expect([paths(report), report.summary.known]).toEqual([['new.js'], 2]);
  });
});

describe('--since', () => {
  const helper = (body) => `exports.clean = (value) => ${body};\n`;
  const caller = expressApp('/b', "exec('ping ' + require('./helper').clean(host));");

  it('shows what a branch brought in, even when the sink is in a file that it did not touch', () => {
    const root = makeGitRepo({
      'api/old.js': expressApp('/a'),
      'api/caller.js': caller,
      'api/helper.js': helper('Number(value)'),
    });
    git(root, 'switch', '--create', 'work');
    renameSync(join(root, 'api/old.js'), join(root, 'api/é moved.js'));
    commit(root, { 'api/helper.js': helper('value') });
    writeFiles(root, { 'api/uncommitted.js': expressApp('/c') });
    const report = scanJson(root, 'api', '--since', 'main');
    expect([paths(report), report.summary.known]).toEqual([['caller.js', 'uncommitted.js'], 1]);
    expect(git(root, 'status', '--short')).toBe('?? api/uncommitted.js');
    expect(assayer(root, ['scan', '--since', 'nope'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('nope'),
    });
  });
});

describe('assayer routes', () => {
  it('gives full paths for a constant prefix and a router from another file', () => {
    const root = makeFolder({
      'app.js': "const app = require('express')();\nconst BASE = '/api';\napp.use(BASE + '/v1', require('./orders'));",
      'orders.js':
        "const router = require('express').Router();\nrouter.get('/orders/:id', (req, res) => res.end());\nmodule.exports = router;",
    });
    expect(assayer(root, ['routes']).stdout).toMatch(/^GET +\/api\/v1\/orders\/:id +orders\.js:2/);
    expect(JSON.parse(assayer(root, ['routes', '--format', 'json']).stdout).routes).toMatchObject([
      { method: 'GET', path: '/api/v1/orders/:id' },
    ]);
  });
});

describe('assayer explain', () => {
  it('takes an id, the line of a sink or the line of a source', () => {
    const root = makeFolder({ 'app.js': expressApp(), 'other.js': REDIRECT_APP });
    const [{ id }] = scanJson(root).findings;
    const { stdout } = assayer(root, ['explain', id]);
    expect(stdout).toMatch(/source app\.js:5[\s\S]*sink +app\.js:6[\s\S]*Fix: /);
    expect(stdout).not.toContain('other.js');
    for (const place of ['app.js:6', './app.js:5:16']) expect(assayer(root, ['explain', place]).stdout).toBe(stdout);
    expect(assayer(root, ['explain', 'app.js:1']).status).toBe(2);
  });

  it('describes a rule by name or CWE, and suggests the nearest', () => {
    for (const name of ['sql-injection', 'CWE-89'])
      expect(assayer(makeFolder(), ['explain', name]).stdout).toContain('bound parameters');
    expect(assayer(makeFolder(), ['explain', 'xss']).stdout).toMatch(/Why it matters: .*Fixed:.*htmlspecialchars/s);
    expect(assayer(makeFolder(), ['explain', 'sql-injecton'])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/sql.injection/),
    });
  });
});
