import { marked } from 'marked';
import { parse } from 'parse5';
import { describe, expect, it } from 'vitest';
import { Baseline } from '../app/local-scan/baseline-schema.ts';
import { packageFile } from '../platform/package-files.ts';
import { readText } from '../platform/text.ts';
import { parseYaml } from '../platform/yaml.ts';
import { sampleFinding, sampleReport, sampleSummary } from './fixtures/samples.ts';
import { renderReportMarkdown } from './report-markdown.ts';
import { renderExplanation, renderReportText, renderRoutesText } from './report-text.ts';
import { reportToSarif, toSarif } from './sarif.ts';
import { renderSummaryHtml } from './summary-html.ts';
import { renderSummaryMarkdown } from './summary-markdown.ts';
import { codeFrame } from './terminal.ts';
import { printableJson } from './words.ts';

const PLAIN = { color: false, width: 100, verbose: false };

const MARKUP = [
  '<script>alert(1)</script><img src=x onerror=a()>',
  '"><b x=\'',
  '</title></style></details>',
  '[a](http://example.com) ![b](c) http://example.com www.example.com a@example.com',
  'a | b \\| c',
  '` a `` b ``` c',
  '*a* _b_ ~~c~~ &lt;',
  'a\n\n# b\n```\n- c',
  '- a',
  '1. a',
  '# a',
  'a\\',
];

function elements(node) {
  const own = node.tagName ? [`${node.tagName} ${node.attrs.map(({ name }) => name)}`] : [];
  return [...own, ...(node.childNodes ?? []).flatMap(elements)];
}

const textOf = (node) => node.value ?? (node.childNodes ?? []).map(textOf).join('');

describe.each([
  ['the HTML summary', (text) => renderSummaryHtml(sampleSummary(text))],
  ['the Markdown summary', (text) => marked(renderSummaryMarkdown(sampleSummary(text)))],
  ['the Markdown report', (text) => marked(renderReportMarkdown(sampleReport(text)))],
])('%s', (_, toHtml) => {
  // Text with a pipe is escaped rather than set as code.
  const structure = (text) => elements(parse(toHtml(text))).filter((element) => element !== 'code ');

  it.each(MARKUP)('keeps %j as text', (text) => {
    const shown = (sample) => textOf(parse(toHtml(sample))).replaceAll('\u200b', '');
    expect(structure(text)).toEqual(structure('PLAIN'));
    // A chart's label shows underscores as spaces.
    const spaced = (sample) => sample.replace(/[_\n]/g, ' ');
    expect(spaced(shown(text))).toBe(spaced(shown('PLAIN').replaceAll('PLAIN', text)));
  });
});

it("the terminal and SARIF give the reasons for a finding's confidence", () => {
  const confidence_reasons = [{ code: 'unknown_call', message: 'It passes through `tidy`.' }];
  const report = { ...sampleReport('a'), findings: [sampleFinding('a', { confidence: 'Medium', confidence_reasons })] };
  expect(renderReportText(report, PLAIN)).toContain('Medium confidence: It passes through `tidy`.');
  expect(reportToSarif(report).runs[0].results[0].properties).toMatchObject({ confidence_reasons });
});

describe('Markdown', () => {
  it('fits a pull-request comment, and says what it left out', () => {
    const long = '<>'.repeat(2000);
    for (const text of [
      renderReportMarkdown(sampleReport(long, 900)),
      renderSummaryMarkdown(sampleSummary(long, 900)),
    ]) {
      expect(text.length).toBeLessThan(65_536);
      expect(text).toMatch(/And \d+ more/);
    }
  });

  it('mentions nobody', () => {
    expect(renderSummaryMarkdown({ ...sampleSummary('a'), project_name: '@team #12' })).not.toMatch(/@team|#12/);
  });
});

describe('a run summary', () => {
  const clean = sampleSummary('a', 0);
  it('shows an unknown price as unknown', () => {
    expect(renderSummaryMarkdown(clean)).toContain('cost unknown');
  });

  it('as HTML loads nothing', () => {
    expect(elements(parse(renderSummaryHtml(sampleSummary('a')))).join()).not.toMatch(/script|link|src|href/);
  });
});

describe('terminal text', () => {
  it('passes on no control character from scanned text', () => {
    const report = sampleReport('a\x1b[2J\x9b1m\x07\r\u202e');
    const outputs = [
      renderReportText(report, PLAIN),
      renderRoutesText(report, PLAIN),
      renderExplanation(report, report.findings, PLAIN),
      renderReportMarkdown(report),
      printableJson(report),
    ];
    for (const output of outputs) expect(output.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
    expect(JSON.parse(printableJson(report))).toEqual(report);
  });

  it.each([
    ['after tabs', '\t\tx =\tsink(a);'],
    ['after an escape', 'x("\x1b"); sink(a);'],
    ['far along a line', `${'y(); '.repeat(40)}sink(a); ${'z(); '.repeat(40)}`],
  ])('underlines the span %s', (_, code) => {
    const column = code.indexOf('sink') + 1;
    const [text, carets] = codeFrame(PLAIN, { line: 1, end_line: 1, column, end_column: column + 7, code }, 'red');
    expect(text.slice(carets.indexOf('^'), carets.length)).toBe('sink(a)');
    expect(text.length).toBeLessThanOrEqual(PLAIN.width);
  });
});

describe('SARIF', () => {
  it('has what GitHub needs', () => {
    const [run] = reportToSarif(sampleReport('dir/é #1.js')).runs;
    const [result] = run.results;
    expect(run.tool.driver.rules[result.ruleIndex]).toMatchObject({
      id: result.ruleId,
      help: { text: expect.any(String) },
      properties: { tags: ['security', 'external/cwe/cwe-89'], 'security-severity': '8.0' },
    });
    expect(result.locations[0].physicalLocation.artifactLocation.uri).toBe('dir/%C3%A9%20%231.js');
    expect(result.partialFingerprints['assayer/v1']).toBe('find-0123456789abcdef');
    expect(result.codeFlows[0].threadFlows[0].locations).toHaveLength(2);
    expect(run.invocations[0].toolExecutionNotifications).toMatchObject([
      { level: 'warning', descriptor: { id: 'too_large' } },
    ]);
  });

  it("gives each severity a rule, since GitHub reads it there, and leaves GitHub's own fingerprint to it", () => {
    const findings = ['High', 'Low'].map((severity) => ({ ...sampleFinding('a'), severity }));
    const [{ tool, results }] = toSarif([{ repo: 'a', findings, rules: [], files: [], left_out: {} }]).runs;
    expect(results.map(({ ruleIndex }) => tool.driver.rules[ruleIndex])).toMatchObject([
      { id: findings[0].rule, properties: { 'security-severity': '8.0' } },
      { id: results[1].ruleId, properties: { 'security-severity': '2.0' } },
    ]);
    expect(Object.keys(results[0].partialFingerprints)).toEqual(['assayer/v1']);
  });

  it('puts more than 20 repos in one run, which is still a baseline', () => {
    const repos = Array.from({ length: 21 }, (_, index) => ({
      repo: `r${index}`,
      findings: [sampleFinding('a')],
      rules: [],
      files: [],
      left_out: {},
    }));
    expect([toSarif(repos.slice(1)).runs.length, toSarif(repos).runs.length]).toEqual([20, 1]);
    expect(Baseline.parse(toSarif(repos)).map(({ repo, findings }) => [repo, findings.length])).toEqual(
      repos.map(({ repo }) => [repo, 1]),
    );
  });

  it('has a documented workflow that may upload from a private repo', async () => {
    const [, workflow] = /```yaml\n(name: .*?)```/s.exec(await readText(packageFile('docs/ci.md')));
    expect(parseYaml(workflow).permissions).toEqual({ actions: 'read', contents: 'read', 'security-events': 'write' });
  });

  it('makes no link of quoted code, and marks a repo that was not scanned', () => {
    const repo = { repo: 'a', findings: [sampleFinding('a[0](b)')], rules: [], files: [], left_out: {} };
    const { runs } = toSarif([repo, { ...repo, repo: 'b', findings: [], failure: 'Clone failed.' }]);
    expect(runs[0].results[0].message.text).toBe('a\\[0\\](b)');
    expect(runs.map((run) => [run.automationDetails.id, run.invocations[0].executionSuccessful])).toEqual([
      ['assayer/a/', true],
      ['assayer/b/', false],
    ]);
  });
});
