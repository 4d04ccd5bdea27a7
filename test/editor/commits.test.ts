// Before the commit and in the pull request.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { buildReport } from '../../src/app/local-scan/build-report.ts';
import { localScan } from '../../src/app/local-scan/local-scan.ts';
import { renderAnnotations } from '../../src/formats/github.ts';
import { reportToCodeQuality, reportToGitlabSast } from '../../src/formats/gitlab.ts';
import { hunksBetween, lineAfter } from '../../src/platform/line-changes.ts';
import { packageFile } from '../../src/platform/package-files.ts';
import { library, queries, route, server } from '../comparison/flaws.ts';
import { homeWithCommand } from '../support/command.ts';
import { commit, git, makeFolder, makeGitRepo, readTree, writeFiles } from '../support/folders.ts';
import { describeWithPrograms } from '../support/programs.ts';
import { CodeQualityReport, SastReport } from './gitlab-schemas.ts';

const GUARD = '  if (!/^\\d+$/.test(id)) return;\n';
const GUARDED = server(
  `app.get('/a', (req, res) => {\n  const { id } = req.query;\n${GUARD}  res.end();\n  require('./lib').find(id);\n});\n`,
);
const SAFE = { 'lib.js': library('find'), 'app.js': GUARDED };
const NEW_ROUTE = { 'app.js': GUARDED + route('/b', './lib', 'find') };

async function reportOn(root, options) {
  const report = buildReport(await localScan({ paths: [root], jobs: 1, ...options }), {});
  return { ...report, repos: [{ ...report.repos[0], root: '.' }] };
}

function changed(change) {
  const root = makeGitRepo(SAFE);
  writeFiles(root, change);
  return root;
}

test('lines are followed through what is added, replaced and removed', () => {
  const hunks = hunksBetween('a\nb\nc\nd\ne', 'new\r\na\r\nB\r\nc\r\ne');
  expect([1, 2, 3, 4, 5].map((line) => lineAfter(hunks, line))).toEqual([2, 3, 4, 5, 5]);
});

test('a flaw whose sink is untouched is shown where a check was removed', async () => {
  const { findings } = await reportOn(changed({ 'app.js': GUARDED.replace(GUARD, '') }), { since: 'HEAD' });
  expect(findings).toMatchObject([{ path: 'lib.js', changed_line: { path: 'app.js', line: 4, on_flow: false } }]);
});

test('the reports for code hosts stand at the changed line, and keep scanned text as text', async () => {
  const path = 'a,b:100%.js';
  const report = await reportOn(changed({ [path]: server('\n', route('/@all\\n::error::', './lib', 'find')) }), {
    since: 'HEAD',
  });
  const [{ id }] = report.findings;
  expect(renderAnnotations(report).split('\n')).toEqual([
    expect.stringMatching(/^::notice title=Assayer::1 finding /),
    expect.stringMatching(
      /^::error file=a%2Cb%3A100%25\.js,line=3,title=SQL injection \(sql_injection\)::The flaw is at lib\.js:3\./,
    ),
    '',
  ]);
  expect(CodeQualityReport.parse(reportToCodeQuality(report))).toMatchObject([
    { check_name: 'sql_injection', fingerprint: id, location: { path, lines: { begin: 3 } } },
  ]);
  const sast = SastReport.parse(reportToGitlabSast(report, { start: new Date(0), end: new Date(1500) }));
  expect(sast).toMatchObject({
    scan: { type: 'sast', status: 'success', start_time: '1970-01-01T00:00:00', end_time: '1970-01-01T00:00:01' },
    vulnerabilities: [
      {
        id,
        identifiers: [{ value: 'sql_injection' }, { type: 'cwe', value: '89' }],
        location: { file: path, start_line: 3 },
      },
    ],
  });
  expect(sast.vulnerabilities[0].description).toContain('@&#8203;all');
});

test('--staged reads the index alone, also before the first commit, and leaves the repo as it was', async () => {
  const root = changed(NEW_ROUTE);
  git(root, 'add', '--all');
  writeFiles(root, { ...SAFE, 'untracked.js': queries('/c', 'a') });
  const before = readTree(root);
  expect((await reportOn(root, { staged: true })).findings).toMatchObject([
    { path: 'lib.js', changed_line: { path: 'app.js', line: 8, on_flow: true } },
  ]);
  expect(readTree(root)).toEqual(before);
  git(root, 'checkout', '--orphan', 'first');
  expect((await reportOn(root, { staged: true })).findings).toHaveLength(1);
});

test('a new finding of a rule that is off is not taken for a new ignore comment', async () => {
  const root = makeGitRepo({ ...SAFE, '.assayer.toml': '[[rules]]\nrule = "sql_injection"\nseverity = "off"' });
  writeFiles(root, NEW_ROUTE);
  expect(await reportOn(root, { since: 'HEAD' })).toMatchObject({
    summary: { suppressed: 1 },
    new_ignore_comments: [],
  });
});

test("the Action's step annotates a pull request, writes its summary and fails it", () => {
  const root = makeGitRepo({ ...SAFE, '.assayer.toml': 'fail_on = "high"' });
  const base = git(root, 'rev-parse', 'HEAD');
  commit(root, NEW_ROUTE);
  const temp = makeFolder();
  const { run, env } = parse(readFileSync(packageFile('action.yml'), 'utf8')).runs.steps.at(-1);
  const inputs = { path: '.', since: base, 'fail-on': '', 'sarif-file': '' };
  const given = Object.entries(env).map(([name, value]) => [name, inputs[/inputs\.(\S+)/.exec(value)[1]]]);
  const runner = { GITHUB_ACTION_PATH: packageFile(), RUNNER_TEMP: temp, GITHUB_STEP_SUMMARY: join(temp, 'summary') };
  const { status, stdout } = spawnSync('bash', ['-eo', 'pipefail', '-c', run], {
    ...{ cwd: root, encoding: 'utf8' },
    env: { PATH: process.env.PATH, HOME: temp, ...runner, ...Object.fromEntries(given) },
  });
  expect([status, stdout]).toEqual([1, expect.stringContaining('::error file=app.js,line=8,')]);
  expect(readFileSync(runner.GITHUB_STEP_SUMMARY, 'utf8')).toContain('**Brought in at:** `app.js:8`');
});

describeWithPrograms(['pre-commit'], 'pre-commit', () => {
  test('runs the hook, which stops `git commit --all` with a new flaw and lets its fix pass', () => {
    const hooks = makeGitRepo({ '.pre-commit-hooks.yaml': readFileSync(packageFile('.pre-commit-hooks.yaml')) });
    const config = {
      repos: [{ repo: hooks, rev: git(hooks, 'rev-parse', 'HEAD'), hooks: [{ id: 'assayer' }] }],
    };
    const root = makeGitRepo({ ...SAFE, '.pre-commit-config.yaml': JSON.stringify(config) });
    const home = homeWithCommand({
      '.gitconfig': '[user]\nname = Test\nemail = test@example.invalid\n',
    });
    const run = (program, ...args) =>
      spawnSync(program, args, {
        cwd: root,
        encoding: 'utf8',
        env: { PATH: `${home}:${process.env.PATH}`, HOME: home },
      });
    expect(run('pre-commit', 'install').status).toBe(0);
    writeFiles(root, NEW_ROUTE);
    expect(run('git', 'commit', '-am', 'Add')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('Brought in at: app.js:8'),
    });
    writeFiles(root, { 'app.js': GUARDED + route('/b', './lib', 'find', 'Number(req.query.id)') });
    expect(run('git', 'commit', '-am', 'Add')).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/Assayer\.+Passed/),
    });
  });
});
