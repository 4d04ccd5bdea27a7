// A small app in each language, whose flaw crosses two files. `«a|b»` marks a place that an edit may switch.
export const PROJECTS: Record<string, Record<string, string>> = {
  javascript: {
    'web/app.js': `const app = require('express')();
const { find } = require('./store');
app.get('/«items|things»', (req, res) => {
  const id = «req.query.id|Number(req.query.id)|req.body.id»;
  res.json(find(id));
});
`,
    'web/store.js': `const pool = require('mysql').createPool({});
exports.find = (id) => {
  «// looks one up|// assayer-ignore: behind the gateway|»
  return pool.query(«'SELECT * FROM t WHERE id = ' + id|'SELECT * FROM t WHERE id = ?', [id]»);
};
`,
    'web/store.test.js': `«const { test } = require('node:test');|»
const password = '«hunter2-Zq81xLp0|changed-Kd93mWv7»';
require('express')().get('/t', (req) => require('./store').find(req.query.«a|b»));
`,
  },
  python: {
    'api/app.py': `from flask import Flask, request
from shell import ping
app = Flask(__name__)
@app.route("/«ping|check»")
def view():
    return ping(«request.args["host"]|"localhost"|int(request.args["host"])»)
`,
    'api/shell.py': `import os, shlex
def ping(host):
    «# asks once|# assayer-ignore: internal|»
    os.system("ping " + «host|shlex.quote(host)»)
`,
    'api/tests/test_shell.py': `«import pytest|import os»
SECRET_KEY = "«k8Jd02mQx7Lp4Zr1|n3Vb71cXz9Qw5Ty2»"
def test_ping():
    pass
`,
  },
  go: {
    'svc/go.mod': 'module «shop|other»\n',
    'svc/main.go': `package main
import ("net/http"; "shop/files")
func main() {
	http.HandleFunc("/«read|open»", func(w http.ResponseWriter, r *http.Request) {
		files.Read(«r.URL.Query().Get("name")|"index"»)
	})
}
`,
    'svc/files/files.go': `package files
import ("os"; "path/filepath")
func Read(name string) {
	os.ReadFile(filepath.Join("/srv", «name|filepath.Base(name)»))
}
`,
  },
  java: {
    'jobs/Jobs.java': `import org.springframework.web.bind.annotation.*;
@RestController
public class Jobs {
  @«Get|Post»Mapping("/run")
  public void run(@RequestParam «String|int» line) throws Exception {
    new Runner().start("" + line);
  }
}
`,
    'jobs/Runner.java': `public class Runner {
  void start(String line) throws Exception {
    Runtime.getRuntime().exec(«line|"uptime"»);
  }
}
`,
  },
  php: {
    'site/index.php': `<?php
require __DIR__ . '/show.php';
show(«$_GET['name']|'guest'|$_POST['name']»);
`,
    'site/show.php': `<?php
function show($name) {
  echo '<p>' . «$name|htmlspecialchars($name)»;
}
`,
  },
};

/** What every language's scan reads. */
export const SHARED: Record<string, string> = {
  '.assayer.toml': '«|tests.files = ["*.test.js"]|[[rules]]\npaths = "*.*"\nseverity = "low"»\n',
  '.assayerignore': '«|store.js\nshell.py\nfiles/\nRunner.java\nshow.php»\n',
  'config.yaml': 'db:\n  «password: Zq81xLp0Kd93|user: shop»\n',
};

/** `pick` is given the number of choices at each place. */
export function spell(template: string, pick: (count: number) => number = () => 0): string {
  return template.replace(/«([^»]*)»/g, (_, choices) => choices.split('|')[pick(choices.split('|').length)]);
}
