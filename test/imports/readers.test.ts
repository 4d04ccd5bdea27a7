import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Layout } from '../../src/app/imports/layout.ts';
import { prepareReport } from '../../src/app/imports/prepare.ts';
import { FindingDetail } from '../../src/contract/finding.ts';
import { type ImportQuery, MAX_REPORT_RESULTS } from '../../src/contract/import.ts';
import { checkKinds } from '../../src/engine/models/check-kinds.ts';
import { flowKinds } from '../../src/engine/models/kinds.ts';
import { familyOf, kindOf } from '../../src/formats/imports/kinds.ts';
import { DamagedReport } from '../../src/formats/imports/result.ts';
import { makeFolder } from '../support/folders.ts';
import {
  nucleiEvent,
  SAMPLES,
  sarif,
  sarifResult,
  semgrep,
  semgrepMatch,
  ZAP_XML,
  zap,
  zapAlert,
} from '../support/tool-reports.ts';

const layout: Layout = {
  imported: [],
  repo: 'shop',
  folder: makeFolder({ 'package-lock.json': '{}' }),
  files: ['package.json', 'app.js', 'index.js', 'src/main/java/com/shop/Orders.java', 'src/my app.js'],
  routes: [{ method: 'GET', path: '/orders/:id', handler: { path: 'app.js', line: 7, symbol: '' } }],
};

function prepare(report: unknown, query: ImportQuery = {}) {
  const text = typeof report === 'string' ? report : JSON.stringify(report);
  return prepareReport(report instanceof Uint8Array ? report : Buffer.from(text), { query, layout });
}

async function details(report: unknown, query?: ImportQuery) {
  return (await prepare(report, query)).items.map(({ detail }) => detail);
}

describe('each format', () => {
  test.each([
    ['sarif', ['sql_injection 89 High app.js:4', 'sql_injection 89 High package.json:1']],
    ['semgrep', ['sql_injection 89 High app.js:4']],
    ['zap', ['sql_injection 89 High package.json:1']],
    ['nuclei', ['sql_injection 89 High package.json:1', 'sql_injection 89 Low staging.example:22:1']],
    [
      'trivy',
      [
        'vulnerable_dependency 1333 High package-lock.json:1',
        'misconfiguration 0 Medium package-lock.json:2',
        'hardcoded_secret 798 Critical package-lock.json:9',
        'licence_risk 0 Low package-lock.json:1',
      ],
    ],
    ['osv-scanner', ['vulnerable_dependency 0 High package-lock.json:1']],
  ] as const)('%s is recognised and read, however it was saved', async (format, expected) => {
    const report = await prepare(SAMPLES[format]);
    expect(report.format).toBe(format);
    expect(report.items.map(({ detail: d }) => `${d.cap} ${d.cwe} ${d.severity} ${d.path}:${d.line}`)).toEqual(
      expected,
    );
    const windows = `\ufeff${JSON.stringify(SAMPLES[format], null, 2).replaceAll('\n', '\r\n')}\r\n\r\n`;
    for (const encoding of ['utf8', 'utf16le'] as const) {
      expect((await prepare(Buffer.from(windows, encoding))).items).toEqual(report.items);
    }
  });

  test("ZAP's XML gives what its JSON gives, with the address but none of its values", async () => {
    expect((await prepare(ZAP_XML)).items).toEqual((await prepare(SAMPLES.zap)).items);
    expect((await details(ZAP_XML))[0]).toMatchObject({
      message: 'GET https://staging.example/search (q): The query can be changed.\nCheck it.',
      routes: [{ method: 'GET', path: '/search', parameter: 'q', location: 'query' }],
    });
  });

  test("Nuclei's lines may be plain or laid out, and an empty file means that it found nothing", async () => {
    const expected = await details(SAMPLES.nuclei);
    for (const indent of [0, 2]) {
      const lines = SAMPLES.nuclei.map((event) => JSON.stringify(event, null, indent)).join('\r\n\r\n');
      expect(await details(lines)).toEqual(expected);
    }
    expect(await prepare('', { format: 'nuclei' })).toMatchObject({ items: [], scopes: [{ complete: true }] });
    expect(await prepare(nucleiEvent('https://a.example', {}, { 'matcher-status': false }))).toMatchObject({
      items: [],
      skipped: 1,
    });
  });

  test('a Nuclei result may name only its target, or no address at all', async () => {
    const unmatched = (rest: object) => nucleiEvent('', {}, { 'matched-at': undefined, ...rest });
    expect(await details([unmatched({ url: 'https://a.example/b' }), unmatched({})])).toMatchObject([
      { routes: [{ path: '/b' }] },
      { routes: [], path: 'package.json' },
    ]);
  });

  test("OSV-Scanner's entries for one flaw are one result, under its CVE", async () => {
    const report = await prepare(SAMPLES['osv-scanner']);
    expect(report.duplicates).toBe(1);
    expect(report.items[0]?.detail).toMatchObject({
      title: 'CVE-2030-0001 in left-trim 1.0.0',
      remediation: 'Upgrade left-trim. Fixed in: 1.0.1.',
    });
  });

  test.each(['experimental_analysis', 'experimentalAnalysis'])(
    "OSV-Scanner's %s marks a flaw that is not called",
    async (key) => {
      const found = (called: boolean) => ({
        package: { name: `pkg-${called}`, version: '1.0.0' },
        vulnerabilities: [{ id: 'GO-2030-1' }],
        groups: [{ ids: ['GO-2030-1'], [key]: { 'GO-2030-1': { called } } }],
      });
      const { items } = await prepare({
        results: [{ source: { path: 'go.mod' }, packages: [found(true), found(false)] }],
      });
      expect(items.map(({ detail }) => detail.confidence === 'Low')).toEqual([false, true]);
    },
  );

  test('a SARIF level is read in any case, and a malformed one is refused by its place', async () => {
    const withLevel = (level: string) => {
      const results = [{ ruleId: 'R1', level, message: { text: 'A flaw' } }];
      return prepare({ version: '2.1.0', runs: [{ tool: { driver: { name: 'T' } }, results }] });
    };
    expect((await withLevel(' Error ')).items[0].detail.severity).toBe('High');
    await expect(withLevel('eror')).rejects.toThrow('runs[0].results[0].level: must be "error"');
  });

  test('SARIF may give the rule, the message and the file by reference', async () => {
    const rule = {
      id: 'R1',
      messageStrings: { used: { text: 'See [{0}](1).' } },
      defaultConfiguration: { level: 'note' },
    };
    const result = {
      rule: { index: 0, toolComponent: { index: 0 } },
      message: { id: 'used', arguments: ['count'] },
      locations: [{ physicalLocation: { artifactLocation: { index: 0 }, region: { startLine: 2 } } }],
    };
    const run = {
      tool: { driver: { name: 'Semgrep OSS' }, extensions: [{ rules: [rule] }] },
      originalUriBaseIds: { SRC: { uri: 'src/', uriBaseId: 'ROOT' }, ROOT: { uri: 'file:///work/' } },
      artifacts: [{ location: { uri: 'my%20app.js', uriBaseId: 'SRC' } }],
      automationDetails: { id: 'nightly/2030-01-01' },
      results: [result, { ruleId: 'R1', kind: 'pass' }, { ...result, baselineState: 'absent' }],
    };
    expect(await prepare({ version: '2.1.0', runs: [run] })).toMatchObject({
      skipped: 2,
      scopes: [{ tool: 'Semgrep', category: 'nightly' }],
      items: [{ detail: { rule: 'R1', message: 'See count.', path: 'src/my app.js', line: 2, severity: 'Low' } }],
    });
  });

  test("the engine's own CWEs lead back to its kinds, or twins would not meet", () => {
    for (const [cap, { cwe }] of Object.entries({ ...flowKinds, ...checkKinds })) {
      expect(familyOf(kindOf([cwe], false)), cap).toBe(familyOf({ cap, cwe }));
    }
  });
});

describe('paths', () => {
  test.each([
    ['./app.js', 'app.js'],
    ['file:///home/ci/build/app.js', 'app.js'],
    ['file:///C:/build/src/my%20app.js', 'src/my app.js'],
    ['src\\my app.js', 'src/my app.js'],
    ['shop/app.js', 'app.js'],
    ['com/shop/Orders.java', 'src/main/java/com/shop/Orders.java'],
    ['lib/index.js', 'lib/index.js'],
    ['/build/node_modules/pad/index.js', '/build/node_modules/pad/index.js'],
  ])('%s is %s', async (uri, path) => {
    expect((await details(sarif([sarifResult(uri, 1)])))[0]?.path).toBe(path);
  });

  test('a root that cannot be worked out is asked for', async () => {
    const report = sarif([sarifResult('/ci/new.js', 1)]);
    expect((await prepare(report)).warnings).toEqual([expect.stringContaining('root=')]);
    expect(await prepare(report, { root: '/ci' })).toMatchObject({
      warnings: [expect.stringContaining('It may be of another repo')],
      items: [{ detail: { path: 'new.js' } }],
    });
  });

  test("a web finding lies at its route's handler", async () => {
    expect((await details(zap([zapAlert('https://staging.example/orders/7?x=1', 'x')])))[0]).toMatchObject({
      ...{ path: 'app.js', line: 7 },
      routes: [{ path: '/orders/:id' }],
    });
  });
});

test('no secret of a report survives', async () => {
  const secret = 'Tr0ub4dor-horse';
  const key = `-----BEGIN RSA PRIVATE KEY-----\n${'MIIEvQIBADANBg'.repeat(5)}`;
  const found = { metadata: { cwe: 'CWE-798' } };
  const reports = [
    semgrep([
      semgrepMatch('app.js', 1, { lines: `connect({ password: "${secret}" })` }),
      semgrepMatch('app.js', 2, { message: `Sends Authorization: Bearer ${secret}`, lines: `DB_PASSWORD=${secret}` }),
      semgrepMatch('app.js', 3, { message: `postgres://shop:${secret}@db/shop`, lines: `token: ${secret}` }),
      semgrepMatch('app.js', 4, { ...found, message: `Found ${secret} in code.`, lines: `login(${secret})` }),
      semgrepMatch('app.js', 5, { ...found, message: `Possible value: '${secret}'` }),
      semgrepMatch('app.js', 6, { message: `Cookie: sid=${secret}\n${key}` }),
    ]),
    sarif([sarifResult('app.js', 1, { ruleId: 'generic' }, secret)], 'gitleaks'),
    zap([zapAlert(`https://me:${secret}@staging.example/a;jsessionid=${secret}?q=1&auth=${secret}#${secret}`, 'q')]),
    [nucleiEvent(`https://a.example/?${secret}`, {}, { request: secret, 'extracted-results': [secret] })],
  ];
  for (const report of reports) {
    const prepared = await prepare(report);
    expect(prepared.items.length).toBeGreaterThan(0);
    expect(JSON.stringify(prepared)).not.toMatch(/Tr0ub4dor|MIIEvQ/);
  }
});

describe('a damaged report is refused with the cause', () => {
  const whole = JSON.stringify(SAMPLES.semgrep, null, 2);
  const line = JSON.stringify(SAMPLES.nuclei[0]);
  test.each([
    ['', /is empty.*format=nuclei/],
    [whole.split('\n').slice(0, 9).join('\n'), /breaks off at line 9\. Was the file cut short/],
    ['{"runs": [],}', /not valid JSON at line 1, column 13/],
    [`Scanning 3 files\n${whole}`, /not valid JSON at line 1, column 1/],
    [whole.replace('"app.js"', 'hunter2'), /^it is not valid JSON at line 6, column 15 \(invalid symbol\)\.$/],
    [`${line}\n${line}\n${line.slice(0, 50)}`, /breaks off at line 3/],
    [`${line}\n{"info": {"name": "x"}}`, /^result 2\.template-id: missing/],
    [`${whole}\n${whole}`, /list of reports/],
    [
      semgrep([semgrepMatch('a.js', 1), { ...semgrepMatch('a.js', 2), path: undefined }]),
      /^results\[1\]\.path: missing/,
    ],
    [
      sarif([sarifResult('a.js', 1.5)]),
      /^runs\[0\]\.results\[0\]\.locations\[0\]\.physicalLocation\.region\.startLine/,
    ],
    [{ ...sarif([]), version: '1.0.0' }, /only SARIF 2\.1\.0/],
    [{ results: [] }, /nothing in it shows its format/],
    [ZAP_XML.slice(0, -40), /not well-formed XML/],
    ['<testsuite/>', /only ZAP's/],
    ['<!DOCTYPE html><title>502</title>', /HTML page/],
    ['--x1\r\nContent-Disposition: form-data; name="file"\r\n\r\n{}', /form upload/],
    ['reports/semgrep.json', /file's name/],
    [Buffer.from([0x1f, 0x8b, 0x08, 0]), /archive/],
    ['['.repeat(200_000), /not valid JSON/],
    [zap([zapAlert('', '', { instances: Array(MAX_REPORT_RESULTS + 1).fill({ uri: 'a' }) })]), /limit is 50000/],
  ])('case %#', async (report, cause) => {
    const error = await prepare(report).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(DamagedReport);
    expect(error.message).toMatch(cause);
  });

  test('so is one of another format than was named', async () => {
    await expect(prepare(SAMPLES.zap, { format: 'trivy' })).rejects.toThrow('its format is zap, not trivy');
  });
});

describe('a mutated report gives valid findings or a refusal, and never a crash', () => {
  const outcomes = { read: 0, refused: 0 };
  const survives = async (report: unknown, format?: ImportQuery['format']) => {
    try {
      for (const detail of await details(report, { format })) FindingDetail.parse(detail);
      outcomes.read++;
    } catch (error) {
      if (!(error instanceof DamagedReport)) throw error;
      outcomes.refused++;
    }
  };
  const slotsOf = (value: unknown): [Record<string, unknown>, string][] =>
    typeof value === 'object' && value !== null
      ? Object.entries(value).flatMap(([key, child]) => [[value, key], ...slotsOf(child)] as never)
      : [];
  const awkward = [
    '',
    ' ',
    '__proto__',
    'constructor',
    '%',
    'http://',
    'http://[',
    '../..',
    '\0',
    '\ud800',
    -1,
    2 ** 53,
  ];
  const replacement = fc.oneof(
    fc.constantFrom(undefined, null, [], {}, [null], ...awkward),
    fc.jsonValue({ maxDepth: 2 }),
  );

  test.each(Object.keys(SAMPLES) as (keyof typeof SAMPLES)[])('values of %s', async (format) => {
    Object.assign(outcomes, { read: 0, refused: 0 });
    const edits = fc.array(fc.tuple(fc.nat(), replacement), { minLength: 1, maxLength: 3 });
    const property = fc.asyncProperty(edits, fc.boolean(), async (changes, named) => {
      const report = structuredClone(SAMPLES[format]);
      const slots = slotsOf(report);
      for (const [index, value] of changes) {
        const [owner, key] = slots[index % slots.length];
        owner[key] = value;
      }
      await survives(report, named ? format : undefined);
    });
    await fc.assert(property, { seed: 9, numRuns: 300 });
    expect(Math.min(outcomes.read, outcomes.refused)).toBeGreaterThan(10);
  });

  test('bytes', async () => {
    const texts = [ZAP_XML, ...Object.values(SAMPLES).map((sample) => JSON.stringify(sample, null, 1))];
    const splice = [fc.constantFrom(...texts), fc.nat(), fc.nat(30), fc.uint8Array({ maxLength: 4 })] as const;
    const property = fc.asyncProperty(...splice, async (text, position, cut, inserted) => {
      const [bytes, at] = [Buffer.from(text), position % text.length];
      await survives(Buffer.concat([bytes.subarray(0, at), inserted, bytes.subarray(at + cut)]));
    });
    await fc.assert(property, { seed: 9, numRuns: 1000 });
  });
});
