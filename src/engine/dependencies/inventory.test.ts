import { describe, expect, test } from 'vitest';
import { makeFolder } from '../../../test/support/folders.ts';
import { listPackages } from '../scan/list-packages.ts';

const json = (value) => JSON.stringify(value, null, 2);

/** Such as `b 2.0.0 lock:7 dev via a@1.0.0`. */
async function list(files) {
  const { packages, gaps } = await listPackages(makeFolder(files));
  const rows = packages.map(({ name, version, path, line, development, via, workspaces }) =>
    [
      name,
      version,
      `${path}:${line}`,
      development && 'dev',
      via.length > 0 && `via ${via}`,
      workspaces.length > 0 && `in ${workspaces}`,
    ]
      .filter(Boolean)
      .join(' '),
  );
  return [...rows.sort(), ...gaps];
}

const manifest = json({ workspaces: ['apps/*'], dependencies: { a: '^1' }, devDependencies: { t: '^3' } });
const workspace = json({ dependencies: { old: 'npm:@s/b@^1' } });
const JS = { 'package.json': manifest, 'apps/web/package.json': workspace };

const CASES = {
  npm: [
    {
      ...JS,
      'package-lock.json': json({
        lockfileVersion: 3,
        packages: {
          '': JSON.parse(manifest),
          'apps/web': JSON.parse(workspace),
          'node_modules/a': { version: '1.0.0', dependencies: { '@s/b': '^2' } },
          'node_modules/a/node_modules/@s/b': { version: '2.0.0' },
          'node_modules/old': { name: '@s/b', version: '1.0.0' },
          'node_modules/t': { version: '3.0.0', dev: true },
          'node_modules/web': { link: true, resolved: 'apps/web' },
        },
      }),
    },
    '@s/b 1.0.0 package-lock.json:29 in apps/web',
    '@s/b 2.0.0 package-lock.json:26 via a@1.0.0',
    'a 1.0.0 package-lock.json:20 in .',
    't 3.0.0 package-lock.json:33 dev in .',
  ],
  'npm 6': [
    {
      'package.json': manifest,
      'package-lock.json': json({
        lockfileVersion: 1,
        dependencies: { a: { version: '1.0.0', requires: { b: '^2' }, dependencies: { b: { version: '2.0.0' } } } },
      }),
    },
    'a 1.0.0 package-lock.json:4 in .',
    'b 2.0.0 package-lock.json:10 via a@1.0.0',
  ],
  pnpm: [
    {
      ...JS,
      'pnpm-lock.yaml': `lockfileVersion: '9.0'
importers:
  .:
    dependencies:
      a: {specifier: ^1, version: 1.0.0(t@3.0.0)}
    devDependencies:
      t: {specifier: ^3, version: 3.0.0}
      web: {specifier: 'workspace:*', version: 'link:apps/web'}
  apps/web:
    dependencies:
      old: {specifier: 'npm:@s/b@^1', version: '@s/b@1.0.0'}
packages:
  '@s/b@1.0.0': {}
  '@s/b@2.0.0': {}
  a@1.0.0:
    resolution: {integrity: x}
  t@3.0.0: {}
snapshots:
  '@s/b@1.0.0': {}
  '@s/b@2.0.0': {}
  a@1.0.0(t@3.0.0):
    dependencies:
      '@s/b': 2.0.0
  t@3.0.0: {}
`,
    },
    '@s/b 1.0.0 pnpm-lock.yaml:13 in apps/web',
    '@s/b 2.0.0 pnpm-lock.yaml:14 via a@1.0.0',
    'a 1.0.0 pnpm-lock.yaml:15 in .',
    't 3.0.0 pnpm-lock.yaml:17 dev in .',
  ],
  'pnpm 7': [
    {
      'pnpm-lock.yaml': `lockfileVersion: 5.4
dependencies:
  a: 1.0.0_t@3.0.0
packages:
  /a/1.0.0_t@3.0.0:
    dependencies:
      '@s/b': 2.0.0
  /@s/b/2.0.0:
    dev: false
`,
    },
    '@s/b 2.0.0 pnpm-lock.yaml:8 via a@1.0.0',
    'a 1.0.0 pnpm-lock.yaml:5 in .',
  ],
  'Yarn 1': [
    {
      ...JS,
      'yarn.lock': `# yarn lockfile v1

"@s/b@^2", "@s/b@^2.0":
  version "2.0.0"

a@^1:
  version "1.0.0"
  dependencies:
    "@s/b" "^2.0"

"old@npm:@s/b@^1":
  version "1.0.0"

t@^3:
  version "3.0.0"
`,
    },
    '@s/b 1.0.0 yarn.lock:11 in apps/web',
    '@s/b 2.0.0 yarn.lock:3 via a@1.0.0',
    'a 1.0.0 yarn.lock:6 in .',
    't 3.0.0 yarn.lock:14 dev in .',
  ],
  'Yarn 4': [
    {
      'package.json': manifest,
      'yarn.lock': `__metadata:
  version: 8

"a@npm:^1":
  version: 1.0.0
  resolution: "a@npm:1.0.0"

"app@workspace:.":
  version: 0.0.0-use.local
  resolution: "app@workspace:."

"b@npm:2.0.1":
  version: 2.0.1
  resolution: "b@npm:2.0.1"

"t@npm:^3":
  version: 3.0.0
  resolution: "t@npm:3.0.0"
  dependencies:
    b: "npm:^2"
`,
    },
    'a 1.0.0 yarn.lock:4 in .',
    'b 2.0.1 yarn.lock:12 dev via t@3.0.0',
    't 3.0.0 yarn.lock:16 dev in .',
  ],
  'package.json alone': [
    { 'package.json': json({ dependencies: { a: '1.0.0', b: '^2.0.0', own: 'file:../own' } }) },
    'a 1.0.0 package.json:3 in .',
    'Only a lockfile or a build tool could tell some of the versions in package.json.',
  ],
  pip: [
    {
      'requirements-dev.txt': '-r deps/base.txt\n-e .\nPy_Test[x] == 3.0 ; python_version > "3"\nloose>=1\n',
      'deps/base.txt':
        '--index-url https://a.example\na==1.0 \\\n  --hash=sha256:0\n  # via -r base.in\nb==2.0\n  # via\n  #   a\n',
    },
    'a 1.0 deps/base.txt:2 in .',
    'b 2.0 deps/base.txt:5 via a@1.0',
    'py-test 3.0 requirements-dev.txt:3 dev in .',
    'Only a lockfile or a build tool could tell some of the versions in requirements-dev.txt.',
  ],
  Poetry: [
    {
      'pyproject.toml':
        '[tool.poetry.dependencies]\npython = "^3"\nA = "^1"\n[tool.poetry.group.test.dependencies]\nt = "*"\n',
      'poetry.lock': `[[package]]\nname = "a"\nversion = "1.0"\n[package.dependencies]\nB_c = "*"
[[package]]\nname = "b-c"\nversion = "2.0"\n[[package]]\nname = "t"\nversion = "3.0"\n[metadata]\n`,
    },
    'a 1.0 poetry.lock:2 in .',
    'b-c 2.0 poetry.lock:7 via a@1.0',
    't 3.0 poetry.lock:10 dev in .',
  ],
  uv: [
    {
      'pyproject.toml': '[project]\ndependencies = ["a"]\n',
      'uv.lock': `version = 1
[[package]]\nname = "app"\nsource = { virtual = "." }\ndependencies = [{ name = "a", version = "1.0" }]
[package.dev-dependencies]\ndev = [{ name = "a", version = "2.0" }]
[[package]]\nname = "a"\nversion = "1.0"\nsource = { registry = "r" }
[[package]]\nname = "a"\nversion = "2.0"\nsource = { registry = "r" }\n`,
    },
    'a 1.0 uv.lock:9 in .',
    'a 2.0 uv.lock:13 dev in .',
  ],
  Pipenv: [
    {
      Pipfile: '[packages]\na = "*"\n',
      'Pipfile.lock': json({ _meta: {}, default: { a: { version: '==1.0' } }, develop: { t: { version: '==3.0' } } }),
    },
    'a 1.0 Pipfile.lock:4 in .',
    't 3.0 Pipfile.lock:9 dev',
  ],
  Go: [
    {
      'go.mod': `module x.example/app\ngo 1.22\nrequire (\n\tx.example/a v1.0.0\n\tx.example/b v2.0.0+incompatible // indirect\n\tx.example/own v0.0.0\n)
require x.example/c v1.0.0\nreplace x.example/own => ../own\nreplace x.example/c v1.0.0 => x.example/fork v1.1.0\n`,
    },
    'x.example/a v1.0.0 go.mod:4 in .',
    'x.example/b v2.0.0+incompatible go.mod:5',
    'x.example/fork v1.1.0 go.mod:10 in .',
  ],
  'Go before 1.17': [
    {
      'go.mod': 'module x.example/app\ngo 1.16\nrequire x.example/a v1.0.0\n',
      'go.sum': ['a v1.0.0', 'b v1.10.0', 'b v1.9.0', 'b v1.11.0/go.mod', 'c v1.0.0/go.mod']
        .map((line) => `x.example/${line} h1:AAAA\n`)
        .join(''),
    },
    'x.example/a v1.0.0 go.mod:3 in .',
    'x.example/b v1.10.0 go.sum:2',
  ],
  Composer: [
    {
      'composer.json': json({ require: { php: '^8', 'v/a': '^1' }, 'require-dev': [] }),
      'composer.lock': json({
        packages: [
          { name: 'v/a', version: 'v1.0.0', require: { 'v/b': '^2' } },
          { name: 'v/b', version: '2.0.0' },
        ],
        'packages-dev': [{ name: 'v/t', version: '3.0.0' }],
      }),
    },
    'v/a v1.0.0 composer.lock:4 in .',
    'v/b 2.0.0 composer.lock:11 via v/a@v1.0.0',
    'v/t 3.0.0 composer.lock:17 dev',
  ],
  Maven: [
    {
      'pom.xml': `<project><groupId>own</groupId><artifactId>parent</artifactId><properties><a.version>1.0</a.version></properties>
<dependencyManagement><dependencies><dependency><groupId>g</groupId><artifactId>a</artifactId><version>\${a.version}</version></dependency></dependencies></dependencyManagement></project>`,
      'web/pom.xml': `<project><parent><groupId>own</groupId><artifactId>parent</artifactId></parent><dependencies>
<dependency><groupId>g</groupId><artifactId>a</artifactId></dependency>
<dependency><groupId>g</groupId><artifactId>t</artifactId><version>3.0</version><scope>test</scope></dependency>
<dependency><groupId>g</groupId><artifactId>from-a-bom</artifactId></dependency>
<!-- <dependency><groupId>g</groupId><artifactId>gone</artifactId><version>1</version></dependency> -->
</dependencies></project>`,
    },
    'g:a 1.0 pom.xml:2 in .',
    'g:t 3.0 web/pom.xml:3 dev in .',
    'Only a lockfile or a build tool could tell some of the versions in web/pom.xml.',
  ],
  Gradle: [
    {
      'locked/gradle.lockfile':
        '# Generated\ng:a:1.0=compileClasspath,testCompileClasspath\ng:t:3.0=testCompileClasspath\nempty=\n',
      'locked/build.gradle': "dependencies {\n  implementation 'g:a:1.+'\n}\n",
      'gradle.properties': 'bVersion=2.0\n',
      'build.gradle.kts': 'dependencies {\n  implementation("g:b:$bVersion")\n  // api("g:gone:1")\n}\n',
      'gradle/libs.versions.toml': '[versions]\nc = "4.0"\n[libraries]\nc = { module = "g:c", version.ref = "c" }\n',
    },
    'g:a 1.0 locked/gradle.lockfile:2',
    'g:b 2.0 build.gradle.kts:2 in .',
    'g:c 4.0 gradle/libs.versions.toml:4 in .',
    'g:t 3.0 locked/gradle.lockfile:3 dev',
    'Indirect dependencies may be missing from gradle/libs.versions.toml, build.gradle.kts.',
  ],
};

describe.each(Object.entries(CASES))('%s', (_, [files, ...expected]) => {
  const saved = (change) => Object.fromEntries(Object.entries(files).map(([path, text]) => [path, change(text)]));
  test.each([
    ['as its tool writes it', (text) => text],
    ['with a byte order mark and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['as UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ])('%s', async (_, change) => expect(await list(saved(change))).toEqual(expected));
});

test.each([
  ['package-lock.json', '{\n"packages": {\n', 'it is not valid JSON, from line 3'],
  ['package-lock.json', '{"packages": {"node_modules/a": 7}}', 'its "packages" is not as its tool writes it'],
  ['yarn.lock', 'a@^1:\n<<<<<<< HEAD\n', 'it holds the marks of a merge conflict'],
  ['pnpm-lock.yaml', '', 'its content is not as its tool writes it'],
  ['pnpm-lock.yaml', 'a: 1\nb: [\n', 'it is not valid YAML, from line 3'],
  ['poetry.lock', '[[package]]\nname = "a', 'it is not valid TOML, from line 2'],
  ['requirements.txt', 'a==1\nflask 1.0\n', 'line 2 is not a requirement that pip would take'],
  ['go.mod', 'module a\nrequire (\n b v1.0.0\n', 'it ends inside a block'],
  ['pom.xml', '<project>\n<dependencies></project>', 'it is not valid XML, from line 2'],
])('a damaged %s is listed with the cause', async (path, text, cause) => {
  expect(await list({ [path]: text })).toEqual([`${path} could not be read: ${cause}.`]);
});
