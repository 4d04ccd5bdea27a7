import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { redactRegions, redactSource } from '../../platform/source-secrets.ts';
import { scanTree } from './scan.ts';

const scratch = mkdtempSync(join(tmpdir(), 'assayer-secrets-'));
afterAll(() => rmSync(scratch, { recursive: true }));

function write(files, root = mkdtempSync(join(scratch, 'repo-'))) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return root;
}
const scan = (root, options = {}) => scanTree({ root, repo: 'shop', jobs: 1, ...options });
const places = ({ findings }) =>
  findings.filter(({ confidence }) => confidence !== 'Low').map(({ path, line, rule }) => `${path}:${line} ${rule}`);

const armour = (edge) => `-----${edge} PRIVATE KEY-----`;
const filesWith = (secret) => ({
  '.env': `\ufeff# local\r\nexport DB_PASSWORD=${secret} # old\r\nAPI_KEY=\r\n`,
  'app.js': `const signer = '${secret}';\nrequire('express')().get('/', (req) => eval(req.query.a + require('jsonwebtoken').sign({}, signer)));\n`,
  'config/prod.json': `{\n  "db": { "password": "${secret}", "passwordFile": "/run/db" }\n}`,
  'deploy/pod.yaml': `env:\n  - name: SMTP_PASSWORD\n    value: ${secret}\n  - name: DB_PASSWORD\n    value: $(FROM_VAULT)\n`,
  'mail.properties': `mail.url=smtp://shop:${secret}@mail.shop.net\nmail.password=\${MAIL}\n`,
  'tls.pem': `${armour('BEGIN')}\n${secret.repeat(5)}\n${secret.repeat(2)}\n${armour('END')}\n`,
});
const EXPECTED = [
  '.env:2 hardcoded_secret',
  'app.js:1 hardcoded_secret',
  'app.js:2 code_injection',
  'config/prod.json:2 hardcoded_secret',
  'deploy/pod.yaml:3 hardcoded_secret',
  'mail.properties:1 hardcoded_secret',
  'tls.pem:2 hardcoded_secret',
];

test('finds secrets in each format, and neither the result nor an id depends on their text', async () => {
  const [first, second] = [await scan(write(filesWith('plum42pear'))), await scan(write(filesWith('quince77orchard')))];
  expect(places(first)).toEqual(EXPECTED);
  expect(JSON.stringify(first)).not.toContain('plum42');
  expect(second.findings.map(({ id }) => id)).toEqual(first.findings.map(({ id }) => id));
});

test('a redacted copy holds no secret and gives the same findings', async () => {
  const files = filesWith('plum42pear');
  const { secrets } = await scan(write(files));
  for (const [path, text] of Object.entries(files)) {
    const own = secrets.filter((secret) => secret.path === path);
    files[path] = await redactSource(redactRegions(text.replace('\ufeff', ''), own));
  }
  expect(JSON.stringify(files)).not.toContain('plum42');
  expect(places(await scan(write(files)))).toEqual(expect.arrayContaining(EXPECTED));
});

test('a config file is reported as read, and an edit to it outdates the cache', async () => {
  const root = write({ '.env': 'DB_PASSWORD=\n' });
  const options = { cacheDir: join(scratch, 'cache') };
  expect(await scan(root, options)).toMatchObject({ findings: [], files: [{ path: '.env', status: 'analysed' }] });
  write({ '.env': 'DB_PASSWORD=plum42 # assayer-ignore: a throwaway database\n' }, root);
  expect((await scan(root, options)).findings).toMatchObject([{ suppression: { reason: 'a throwaway database' } }]);
});

test('an ignored config file counts only if it is committed', async () => {
  const root = write({ '.gitignore': '*.env\n', 'a.env': 'PASSWORD=plum42\n', 'data.env': 'PASSWORD=plum42\n' });
  execFileSync('git', ['init', '-q'], { cwd: root });
  execFileSync('git', ['add', '-f', 'data.env'], { cwd: root });
  expect(places(await scan(root))).toEqual(['data.env:1 hardcoded_secret']);
});

test('an algorithm comes from the properties that code loads, even ignored ones', async () => {
  const root = write({
    '.gitignore': '*.properties\n',
    'src/main/resources/shop.properties': 'digest=MD5\n',
    'src/main/java/A.java': `class A { void f(java.util.Properties p) throws Exception {
      p.load(A.class.getResourceAsStream("/shop.properties"));
      java.security.MessageDigest.getInstance(p.getProperty("digest", "SHA-256")); } }`,
  });
  expect(places(await scan(root))).toEqual(['src/main/java/A.java:3 weak_hash']);
});

test.each([
  ['config.json', (depth) => `${'['.repeat(depth)}{"password": "x"}${']'.repeat(depth)}`],
  ['config.yaml', (depth) => `password: ${'['.repeat(depth)}${']'.repeat(depth)}`],
])('%s has one limit of depth, in this thread and in a worker', async (name, nested) => {
  for (const padding of ['', ' '.repeat(500_000)]) {
    for (const [depth, status] of [
      [390, 'analysed'],
      [410, 'partial'],
      [20_000, 'partial'],
    ]) {
      expect((await scan(write({ [name]: nested(depth) + padding }))).files[0].status).toBe(status);
    }
  }
});

test('long runs and deep nesting end in a result', async () => {
  const long = ['a', ' ', '://a:', '"', `${armour('BEGIN')}`].map((unit) => unit.repeat(200_000 / unit.length));
  const root = write({
    'long.env': `${long.join('\n')}\nPASSWORD=plum42\n`,
    'config.json': `{"key":${'['.repeat(100_000)}`,
  });
  const result = await scan(root);
  expect(places(result)).toEqual(['long.env:6 hardcoded_secret']);
  expect(result.files[0]).toMatchObject({ path: 'config.json', status: 'partial' });
});
