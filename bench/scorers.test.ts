import { describe, expect, it } from 'vitest';
import { makeFolder } from '../test/support/folders.ts';
import { alignPaths, readFlags } from './sarif-results.ts';
import { listFiles } from './score.ts';
import { scoreBenchmarkJava } from './sets/benchmark-java.ts';
import { readFixes, scoreFixes } from './sets/fixes.ts';
import { scoreLabelledApps } from './sets/labelled-apps.ts';
import { scoreNoir } from './sets/noir.ts';
import { copyPhpSample, scorePhpSuite } from './sets/php-suite.ts';
import { compareWithRuns } from './sets/php-suite-labels.ts';
import { scoreSecuribench } from './sets/securibench.ts';
import { scoreXast } from './sets/xast.ts';

const flag = (path, line = 1, ...cwes) => ({ path, line, cwes });
const at = (uri, startLine) => [{ physicalLocation: { artifactLocation: { uri }, region: { startLine } } }];

describe('reading SARIF', () => {
  it('takes CWEs however a tool spells them, and leaves out suppressed results', () => {
    const rules = [
      { id: 'a', properties: { tags: ['external/cwe/cwe-089'] } },
      { id: 'b', properties: { tags: ['CWE-79: Cross-site scripting'] } },
      { id: 'c', relationships: [{ target: { id: '22', toolComponent: { name: 'CWE' } } }] },
    ];
    const results = [
      { ruleId: 'a', locations: at('a%20b.js', 1) },
      { ruleIndex: 1, locations: at('file:///r/./50%.js', 2) },
      { ruleId: 'c', locations: at('c.js', 3) },
      { ruleId: 'c', locations: at('d.js', 4), suppressions: [{ kind: 'inSource' }] },
    ];
    expect(readFlags({ runs: [{ tool: { driver: { rules } }, results }] })).toEqual([
      flag('a b.js', 1, 89),
      flag('/r/50%.js', 2, 79),
      flag('c.js', 3, 22),
    ]);
  });

  it('aligns paths from above and below the checkout', () => {
    const flags = ['/home/x/a/f.js', 'b/f.js', 'other/g.js'].map((path) => flag(path));
    const paths = alignPaths(flags, ['a/f.js', 'src/b/f.js']).map(({ path }) => path);
    expect(paths).toEqual(['a/f.js', 'src/b/f.js', 'other/g.js']);
  });
});

describe('scorers', () => {
  it('BenchmarkJava needs the CWE, and weighs categories equally', () => {
    const rows = [
      '# head',
      'T1,sqli,true,89',
      'T2,sqli,true,89',
      'T3,sqli,false,89',
      'T4,hash,true,328',
      'T5,hash,false,328',
    ];
    const root = makeFolder({ 'expectedresults-1.2.csv': rows.join('\r\n') });
    const flags = [
      flag('x/T1.java', 1, 89),
      flag('x/T2.java', 1, 79),
      flag('T4.java', 1, 328),
      flag('T5.java', 1, 328),
    ];
    const score = scoreBenchmarkJava(root, flags);
    expect(score.headline).toEqual([
      'Mean TPR-FPR, all 2 categories: 25.0',
      'Mean TPR-FPR, 1 injection categories: 50.0',
    ]);
    expect(score.wrong).toEqual(['false-alarm hash T5', 'missed sqli T2']);
  });

  it('securibench goes by line', () => {
    const root = makeFolder({ 'basic/A.java': 'a /* BAD */\nb /* BAD */\nc /* OK */\nd' });
    const score = scoreSecuribench(root, [flag('basic/A.java', 1), flag('basic/A.java', 3), flag('basic/A.java', 4)]);
    expect(score.wrong).toEqual(['false-alarm basic basic/A.java:3', 'missed basic basic/A.java:2']);
    expect(score.headline.at(-1)).toMatch(/: 1$/);
  });

  it('xAST counts a folder, or files that share a label, as one case', () => {
    const files = ['x_T/A/x_T_a.js', 'x_T/main.js', 'y_F_a.js', 'y_F_b.js', 'z_T.js', 'helper.js'];
    const root = makeFolder(Object.fromEntries(files.map((path) => [path, ''])));
    const score = scoreXast(root, '.js', [flag('x_T/main.js'), flag('y_F_b.js')]);
    expect(score.table.at(-1)).toEqual(['all', '1/2', '50.0', '1/1', '100.0', '-50.0']);
  });

  it('the PHP sample is bounded, and scores the same from its copy', () => {
    const names = Array.from({ length: 120 }, (_, index) => `I/CWE_91/unsafe/${index}.php`);
    const root = makeFolder(Object.fromEntries([...names, 'I/CWE_91/safe/s.php'].map((path) => [path, ''])));
    const sample = makeFolder({});
    copyPhpSample(root, sample);
    const flags = listFiles(sample, '.php').map((path) => flag(path, 1, path.includes('unsafe') ? 643 : 79));
    expect(scorePhpSuite(root, flags).table[1]).toEqual(['CWE_91', '100/100', '100.0', '0/1', '0.0', '100.0']);
  });

  it('a label matches once, within ten lines', () => {
    const label = (line, vulnerable = true) => ({
      vulnerable,
      class: 'sql',
      cwes: [89],
      file: 'a.py',
      lines: [line, line],
    });
    const labels = [label(20), label(100), label(200, false)];
    const flags = [30, 21, 111, 200].map((line) => flag('a.py', line, 89));
    const score = scoreLabelledApps([{ name: 'app', labels, flags }]);
    expect(score.table.at(-1)).toEqual(['all', '1/2', '3', '25.0', '50.0', '45.5']);
    expect(score.wrong).toContain('false-alarm CWE-89 app/a.py:30');
  });

  it('Noir routes match whatever a parameter is called', () => {
    const spec = 'Endpoint.new("/u/{id}/", "GET")\nEndpoint.new("/b", "POST")\n# Endpoint.new("/c", "GET")\n';
    const root = makeFolder({
      'spec/functional_test/testers/go/gin_spec.cr': `${spec}FunctionalTester.new("fixtures/go/gin/", {})`,
      'spec/functional_test/fixtures/go/gin/main.go': '',
    });
    const score = scoreNoir(root, ['go/gin'], () => [
      { method: 'ANY', path: '/u/:user' },
      { method: 'GET', path: '/b' },
    ]);
    expect(score.wrong).toEqual(['missed fixtures/go/gin/ POST /b', 'extra fixtures/go/gin/ GET /b']);
  });

  it('Noir lists that loop over methods, or name a rare one, explain a route for any method', () => {
    const spec = 'verbs.map { |m| Endpoint.new("/*", m) }\nEndpoint.new("/q", "QUERY")\nEndpoint.new("/r", "QUERY")\n';
    const root = makeFolder({
      'spec/functional_test/testers/go/gin_spec.cr': `${spec}FunctionalTester.new("fixtures/go/gin/", {})`,
      'spec/functional_test/fixtures/go/gin/main.go': '',
    });
    const routes = ['/*', '/q', '/s'].map((path) => ({ method: 'ANY', path }));
    expect(scoreNoir(root, ['go/gin'], () => routes).wrong).toEqual(['extra fixtures/go/gin/ ANY /s']);
  });

  it("the PHP suite's wrong cases are laid to the label when a run disagrees with it", () => {
    const cases = [true, true, false].map((vulnerable, index) => ({
      name: `${index}.php`,
      group: 'CWE_78',
      vulnerable,
      flagged: false,
    }));
    const runs = ['breaks-out', 'held', 'held'].map((verdict) => ({ verdict, input: 'a', text: 'b' }));
    expect(compareWithRuns(cases, runs).wrong).toEqual([
      'label: labelled unsafe, no marker breaks out 1.php ["a","b"]',
      'tool: labelled unsafe, a marker breaks out 0.php ["a","b"]',
    ]);
  });
});

describe('published fixes', () => {
  it('counts a sink or a step of the right kind on the flawed lines, and whether it goes', () => {
    const fixes = readFixes(
      [
        'repo language fix kind file lines lines_at_fix',
        ...['gone', 'stays', 'other'].map((fix) => `a/b go ${fix} ssrf a.go 4-6 8-9`),
      ]
        .join('\n')
        .replaceAll(' ', '\t'),
    );
    const flags = {
      'gone^': [{ ...flag('b.go', 1, 918), steps: [{ path: 'a.go', line: 6 }] }],
      gone: [flag('a.go', 5, 918)],
      'stays^': [flag('a.go', 4, 918)],
      stays: [flag('a.go', 9, 918)],
      'other^': [flag('a.go', 5, 79), flag('a.go', 7, 918), flag('data.go', 5, 918)],
    };
    const { table, wrong } = scoreFixes(fixes, (_, commit) => flags[commit]);
    expect(table).toContainEqual(['all but access', '2/3', '1']);
    expect(wrong).toEqual(['stays ssrf a/b@stays a.go', 'missed ssrf a/b@other a.go']);
  });
});
