import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scanTree } from '../../src/engine/scan/scan.ts';
import { makeFolder, writeFiles } from '../support/folders.ts';
import { expressApp } from './apps.ts';

const scan = (root, options = {}) => scanTree({ root, repo: 'shop', ...options });
const places = ({ findings }) => findings.map(({ path, line, cap }) => `${path}:${line} ${cap}`);
const flaskApp = (body) => `import os
from flask import Flask, render_template, request
app = Flask(__name__)
@app.route('/py')
def page():
    ${body}
`;
const RUNS_INPUT = flaskApp("os.system(request.args['host'])");

describe('what several languages share', () => {
  const rendering = (template, inPython, inNode) =>
    scan(
      makeFolder({
        'templates/page.html': template,
        'app.py': flaskApp(`return render_template('page.html', ${inPython}=request.args['q'])`),
        'app.js': expressApp('/js', `res.render('page.html', { ${inNode}: host });`),
      }),
    );

  it('has one finding for a sink that both reach, with both routes', async () => {
    const { findings } = await rendering('<p>{{ name|safe }}</p>', 'name', 'name');
    expect(findings.map(({ routes }) => routes.map(({ path }) => path).sort())).toEqual([['/js', '/py']]);
  });

  it('gives identical sinks ids of their own when each is reached from one language', async () => {
    const block = (name) => `{% for item in ${name} %}{{ item|safe }}{% endfor %}\n`;
    const result = await rendering(block('left') + block('right'), 'left', 'right');
    expect(places(result)).toEqual(['templates/page.html:1 xss', 'templates/page.html:2 xss']);
    expect(new Set(result.findings.map(({ id }) => id)).size).toBe(2);
  });

  it("reports a page's script, a secret and each file once", async () => {
    const result = await scan(
      makeFolder({
        'page.html': '<script>document.write(location.hash)</script>',
        'settings.yaml': 'db_password: "k8Zq!vT3x9Lw"',
        'app.py': 'pass',
        'app.js': ';',
      }),
    );
    expect(places(result)).toEqual(['page.html:1 xss', 'settings.yaml:1 hardcoded_secret']);
    expect(result.files.map(({ path }) => path)).toEqual(['app.js', 'app.py', 'page.html', 'settings.yaml']);
    expect(result.secrets).toHaveLength(1);
  });

  it('masks a secret that one language knows of in the lines that another quotes', async () => {
    const key = 'Zq8vT3x9LwPk2mN7';
    const script = `import { sign } from '../sign.js'; document.write(sign('${key}') + location.hash)`;
    const root = makeFolder({
      'templates/page.html': `<script type="module">${script}</script><p>{{ name|safe }}</p>`,
      'app.py': flaskApp("return render_template('page.html', name=request.args['q'])"),
      'sign.js': "import jwt from 'jsonwebtoken';\nexport const sign = (text) => jwt.sign({}, text);",
    });
    const cacheDir = makeFolder();
    const cold = await scan(root, { cacheDir });
    writeFiles(root, { 'other.js': ';' });
    for (const result of [cold, await scan(root, { cacheDir })]) {
      expect(result.findings.map(({ cap }) => cap).sort()).toEqual(['hardcoded_secret', 'xss', 'xss']);
      expect(result.secrets).toHaveLength(1);
      expect(JSON.stringify(result)).not.toContain(key);
    }
  });

  it('leaves a described operation to the language that registers it', async () => {
    const files = {
      'openapi.yaml': 'openapi: 3.0.0\npaths:\n  /py:\n    get:\n      operationId: loadPage\n',
      'web/api/pages.js': 'export function loadPage() {}',
    };
    const handlers = async (more) =>
      (await scan(makeFolder({ ...files, ...more }))).routes.map((one) => one.handler.path);
    expect(await handlers({})).toEqual(['web/api/pages.js']);
    expect(await handlers({ 'app.py': flaskApp('pass') })).toEqual(['app.py']);
  });
});

it('reads Python around thousands of comment lines, and an ignore comment among them', async () => {
  const comments = '    # total = price * count\n\n'.repeat(3000);
  const sink = "    os.system(request.args['host'])\n";
  const text = flaskApp(
    `pass\n${comments}${sink}${comments}    # assayer-ignore: checked by the proxy\n    # More.\n${sink}`,
  );
  const { findings } = await scan(makeFolder({ 'app.py': text }));
  expect(findings.map(({ line, suppression }) => [line, suppression?.reason])).toEqual([
    [6007, undefined],
    [12010, 'checked by the proxy'],
  ]);
});

it('analyses again only the language that was edited, or all for a file that they share', async () => {
  const root = makeFolder({ 'app.py': RUNS_INPUT, 'app.js': expressApp(), 'page.html': '<p>{{ a }}</p>' });
  const cacheDir = makeFolder();
  const stamps = () =>
    readdirSync(cacheDir).map((name) => `${name.split('.')[1]} ${statSync(join(cacheDir, name)).ino}`);
  const rewrittenBy = async (edit) => {
    const before = stamps();
    writeFiles(root, edit);
    expect(JSON.stringify(await scan(root, { cacheDir }))).toBe(JSON.stringify(await scan(root)));
    const written = stamps().filter((stamp) => !before.includes(stamp));
    return [...new Set(written.flatMap((stamp) => /^result-(\w+)/.exec(stamp)?.[1] ?? []))];
  };
  expect(await rewrittenBy({})).toEqual(['javascript', 'python']);
  expect(await rewrittenBy({ 'app.py': flaskApp('pass') })).toEqual(['python']);
  expect(await rewrittenBy({ 'page.html': '<p>{{ a|safe }}</p>' })).toEqual(['javascript', 'python']);
});

it('gives the same result when one language is analysed while another is parsed', async () => {
  const padding = (mark) => `${mark} ${'padding '.repeat(10)}\n`.repeat(1500);
  const root = makeFolder(
    Object.fromEntries(
      [0, 1, 2, 3].flatMap((n) => [
        [`m${n}.js`, expressApp(`/${n}`) + padding('//')],
        [`m${n}.py`, RUNS_INPUT + padding('#')],
      ]),
    ),
  );
  const alone = await scan(root, { jobs: 1 });
  expect(alone.findings).toHaveLength(8);
  for (const jobs of [2, 4]) expect(JSON.stringify(await scan(root, { jobs }))).toBe(JSON.stringify(alone));
});
