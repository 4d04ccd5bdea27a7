// What one caller passes to a helper must not come out at another.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scanText } from './scan-text.ts';

const CALLERS = 500;
const lines = (make) => Array.from({ length: CALLERS }, (_, n) => make(n)).join('\n');

/** `through(n, place, code)` may wrap the code in a helper. Every seventh route has a flaw. */
const PROGRAMS = {
  'app.js': {
    helpers: ['same(@)', 'boxed(@).held', 'first([@])', 'run(() => @)'],
    text: (through) => `const app = require('express')(); const { exec } = require('child_process');
const same = (x) => x, boxed = (held) => ({ held }), first = (list) => list[0], run = (make) => make();
${lines((n) => `app.get(${through(n, 0, `'/r${n}'`)}, ${through(n, 1, `function h${n}(req) { exec(${through(n, 2, n % 7 ? "'ls'" : 'req.query.q')}); }`)});`)}`,
  },
  'app.py': {
    helpers: ['same(@)', "boxed(@)['held']"],
    text: (through) => `import os\nfrom flask import Flask, request\napp = Flask(__name__)
def same(x): return x\ndef boxed(held): return {'held': held}
${lines((n) => `def h${n}(): os.system(${through(n, 2, n % 7 ? "'ls'" : "request.args['q']")})\napp.add_url_rule(${through(n, 0, `'/r${n}'`)}, view_func=${through(n, 1, `h${n}`)})`)}`,
  },
  'main.go': {
    helpers: ['same(@)'],
    text: (through) => `package main\nimport ("net/http"; "os/exec")\nfunc same[T any](x T) T { return x }
${lines((n) => `func h${n}(w http.ResponseWriter, r *http.Request) { exec.Command("sh", "-c", ${through(n, 2, n % 7 ? '"ls"' : 'r.FormValue("q")')}) }`)}
func main() {\n${lines((n) => `http.HandleFunc(${through(n, 0, `"GET /r${n}"`)}, ${through(n, 1, `h${n}`)})`)}\n}`,
  },
  'App.java': {
    helpers: ['same(@)'],
    text: (
      through,
    ) => `import org.springframework.web.bind.annotation.*;\n@RestController class App { static <T> T same(T x) { return x; }
${lines((n) => `@GetMapping("/r${n}") void h${n}(@RequestParam String q) throws Exception { ${through(n, 1, 'Runtime.getRuntime()')}.exec(${through(n, 2, n % 7 ? '"ls"' : 'q')}); }`)}\n}`,
  },
  'routes/web.php': {
    helpers: ['same(@)', "boxed(@)['held']"],
    text: (through) => `<?php use Illuminate\\Support\\Facades\\Route;
function same($x) { return $x; } function boxed($held) { return ['held' => $held]; }
${lines((n) => `Route::get(${through(n, 0, `'/r${n}'`)}, ${through(n, 1, `function () { system(${through(n, 2, n % 7 ? "'ls'" : "$_GET['q']")}); }`)});`)}`,
  },
};

const outcomeOf = ({ findings, routes, files }) => ({
  findings: findings.map(({ cap, line, confidence, routes }) => [
    cap,
    line,
    confidence,
    routes.map(({ path }) => path),
  ]),
  routes: routes.map(({ method, path, handler }) => `${method} ${path} ${handler.line}`).sort(),
  files: files.map(({ status }) => status),
});

test.each(Object.entries(PROGRAMS))(
  'a helper with 500 callers changes nothing in %s',
  async (path, { helpers, text }) => {
    const plain = outcomeOf(await scanText({ [path]: text((_n, _place, code) => code) }));
    expect([plain.findings.length, plain.routes.length, plain.files]).toEqual([72, CALLERS, ['analysed']]);
    const choices = fc.array(fc.constantFrom('@', ...helpers), { minLength: 5, maxLength: 11 });
    const property = fc.asyncProperty(choices, async (chosen) => {
      const through = (n, place, code) => chosen[(n * 3 + place) % chosen.length].replace('@', () => code);
      expect(outcomeOf(await scanText({ [path]: text(through) }))).toEqual(plain);
    });
    await fc.assert(property, { seed: 13, numRuns: 2, endOnFailure: true });
  },
);

test('a helper that registers routes gives each caller its own path and handler', async () => {
  const { findings, routes } = await scanText({
    'app.js': `const app = require('express')(); const { exec } = require('child_process');
function add(path, handler) { app.get(path, handler); }
${lines((n) => `add('/r${n}', (req) => exec(${n === 250 ? 'req.query.q' : "'ls'"}));`)}`,
  });
  expect(routes.map(({ path, handler }) => `${path} ${handler.line - 3}`).sort()).toEqual(
    lines((n) => `/r${n} ${n}`)
      .split('\n')
      .sort(),
  );
  expect(findings).toMatchObject([{ routes: [{ path: '/r250' }] }]);
});

test("a helper's router and its list of paths are those of each call", async () => {
  const { routes } = await scanText({
    'app.py': `from flask import Flask, Blueprint
app, shop, staff = Flask(__name__), Blueprint('shop', __name__), Blueprint('staff', __name__)
def mount(holder, paths, view):
    for path in paths: holder.add_url_rule(path, view_func=view)
def basket(): pass
def rota(): pass
mount(shop, ['/basket', '/cart'], basket)
mount(staff, paths=['/rota'], view=rota)
app.register_blueprint(shop, url_prefix='/shop')
app.register_blueprint(staff, url_prefix='/staff')`,
  });
  expect(routes.map(({ path, handler }) => `${path} ${handler.symbol}`).sort()).toEqual([
    '/shop/basket basket',
    '/shop/cart basket',
    '/staff/rota rota',
  ]);
});
