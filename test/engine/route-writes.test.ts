import { expect, test } from 'vitest';
import { scanText } from './scan-text.ts';

test("a route writes through its own callback or a helper's own code, and not through another route's callback", async () => {
  const { routes } = await scanText({
    'app.js': `
      const app = require('express')();
      const notes = new (require('mongodb').MongoClient)().db().collection('notes');
      function timed(work) { console.time(); work(); console.timeEnd(); }
      function logged(work) { console.log('start'); timed(work); }
      function audited(work) { notes.insertOne({}); work(); }
      function save() { notes.insertOne({}); }
      function each(work) { work(); }
      app.get('/reads', (req, res) => { timed(() => notes.find()); });
      app.get('/reads-deeper', (req, res) => { logged(() => notes.find()); });
      app.get('/writes', (req, res) => { timed(() => notes.insertOne({})); });
      app.get('/writes-deeper', (req, res) => { logged(save); });
      app.get('/writes-in-helper', (req, res) => { audited(() => notes.find()); });
      app.get('/writes-from-list', (req, res) => { const jobs = [save]; each(jobs[0]); });`,
  });
  expect(routes.filter(({ writes }) => !writes).map(({ path }) => path)).toEqual(['/reads', '/reads-deeper']);
  expect(routes).toHaveLength(6);
});

test('a route that a library answers does not list the parameters of its neighbours', async () => {
  const { routes } = await scanText({
    'app.js': `
      const app = require('express')();
      function configure() {
        app.post('/guarded', require('some-guard')());
        app.post('/own', (req, res) => res.json(req.body.email));
      }
      configure();`,
  });
  expect(routes.map(({ path, parameters }) => [path, parameters.length])).toEqual([
    ['/guarded', 0],
    ['/own', 1],
  ]);
});

/** Each route as `METHOD path: kind call`. */
async function effectsOf(files) {
  const { routes } = await scanText(files);
  const described = ({ kind, cause }) => [kind, cause?.call].filter(Boolean).join(' ');
  return Object.fromEntries(
    routes.map((route) => [`${route.method} ${route.path}`, described(route.effect_of_get ?? route.effect)]),
  );
}

test('in JavaScript, a statement, a command, a list and a call that cannot be followed each give their effect', async () => {
  expect(
    await effectsOf({
      'app.js': `
        const app = require('express')();
        const pool = new (require('pg').Pool)();
        const { exec } = require('child_process');
        const queue = require('some-queue');
        const ask = (sql) => pool.query(sql);
        const items = [], cache = new Map();
        let client;
        app.get('/select', (req, res) => ask('SELECT * FROM t WHERE a = ' + req.query.a));
        app.get('/update', (req, res) => ask('UPDATE t SET a = ' + req.query.a));
        app.get('/seen', (req, res) => pool.query('UPDATE users SET last_seen = now()'));
        app.get('/ping', (req, res) => exec('ping -c1 ' + req.query.host));
        app.get('/script', (req, res) => exec('./rotate.sh'));
        app.get('/list', (req, res) => { items.find((item) => item.id).views++; });
        app.get('/local', (req, res) => { const own = []; own.push(1); cache.set('a', own); if (!client) client = {}; });
        app.get('/job', (req, res) => queue.enqueue('mail'));
        app.get('/picked', (req, res) => queue[req.query.name]());`,
    }),
  ).toEqual({
    'GET /select': 'reads',
    'GET /update': 'writes ask()',
    'GET /seen': 'reads',
    'GET /ping': 'reads',
    'GET /script': 'unknown exec()',
    'GET /list': 'writes items.find',
    'GET /local': 'reads',
    'GET /job': 'unknown queue.enqueue()',
    'GET /picked': 'unknown queue()',
  });
});

test('in Python, a test of the method, a decorator, a dependency and a loaded module count', async () => {
  expect(
    await effectsOf({
      'site.py': `
import importlib, sqlite3
from flask import Flask, request
app = Flask(__name__)
db = sqlite3.connect("a")
def audited(view):
    def inner():
        db.execute("INSERT INTO audit VALUES (1)")
        return view()
    return inner
@app.route("/form", methods=["GET", "POST"])
def form():
    if request.method == "POST":
        db.execute("DELETE FROM t")
@app.get("/audited")
@audited
def shown(): return ""
@app.get("/loaded")
def loaded(): return importlib.import_module("backend_" + request.args["b"]).answer()
`,
      'plugin.py': `
def init(app):
    @app.route("/plugin")
    def hello(): return ""
`,
      'api.py': `
from fastapi import Depends, FastAPI
api = FastAPI()
HITS = []
def count(): HITS.append(1)
@api.get("/counted", dependencies=[Depends(count)])
def counted(): return 1
@api.get("/plain")
def plain(): return HITS
`,
    }),
  ).toEqual({
    'GET /form': 'reads',
    'POST /form': 'writes db.execute()',
    'GET /audited': 'writes db.execute()',
    'GET /loaded': 'unknown importlib.import_module()',
    'GET /plugin': 'reads',
    'GET /counted': 'writes HITS.append()',
    'GET /plain': 'reads',
  });
});

test("in PHP, Java and Go, what no GET runs is no GET's effect, and a filter is every route's", async () => {
  const effects = await effectsOf({
    'form.php': `<?php $db = new PDO('x'); echo $_GET['q']; if (isset($_POST['a'])) { $db->exec("DELETE FROM t"); }`,
    'page.php': `<?php echo $_GET['q']; include getenv('BACKEND');`,
    'A.java': `
      import org.springframework.web.bind.annotation.*;
      @RestController class A { @GetMapping("/a") String a() { return ""; } }
      class Audit implements jakarta.servlet.Filter {
        java.sql.Statement statement;
        public void doFilter(Object a, Object b, Object c) { statement.executeUpdate("INSERT INTO audit VALUES (1)"); }
      }`,
    'main.go': `package main
      import ("database/sql"; "net/http"; "sync")
      var buffers = sync.Pool{}
      type store struct{ db *sql.DB }
      func (s *store) Put(key string) { s.db.Exec("INSERT INTO t VALUES ($1)", key) }
      func main() { http.HandleFunc("GET /pooled", func(w http.ResponseWriter, r *http.Request) { buffers.Put(buffers.Get()) }) }`,
  });
  expect(effects).toMatchObject({
    'ANY /form.php': 'reads',
    'ANY /page.php': expect.stringMatching(/^unknown/),
    'GET /a': expect.stringMatching(/^writes .*executeUpdate/),
    'GET /pooled': expect.not.stringMatching(/^writes/),
  });
});
