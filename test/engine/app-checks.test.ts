import { expect, test } from 'vitest';
import { scanText } from './scan-text.ts';

/** Each finding of these kinds as `path kind`, with its reason if it has low confidence. */
async function found(files, kinds) {
  const { findings } = await scanText(files, { jobs: 1 });
  return findings
    .filter(({ cap }) => kinds.test(cap))
    .map(({ path, cap, confidence, confidence_reasons: [reason] }) =>
      [path, cap, ...(confidence === 'Low' ? [reason.code] : [])].join(' '),
    );
}

const expressApp = (more, login = '') => `const app = require('express')();
  const db = new (require('pg').Pool)();
  app.use(require('express-session')({ secret: process.env.KEY }));
  ${more}
  app.post('/login', (req, res) => { if (isRight(req.body.password)) { ${login} req.session.userId = 1; } });
  app.post('/mail', (req) => db.query('update users set mail = $1 where id = $2', [req.body.mail, req.session.userId]));`;
const FORMS = "app.use(require('express').urlencoded());";

test.each([
  ['forms and no defence', expressApp(FORMS), ['app.js missing_csrf_defence', 'app.js session_fixation']],
  ['JSON alone, and a new id', expressApp('', 'req.session.regenerate(done);'), []],
  ['a known defence', expressApp(`${FORMS} app.use(require('csurf')());`), ['app.js session_fixation']],
  [
    'a defence by its name alone',
    expressApp(`${FORMS} app.use(checkCsrf);`, 'req.session.regenerate(done);'),
    ['app.js missing_csrf_defence name'],
  ],
])('an app with sessions, %s', async (_, app, expected) => {
  expect(await found({ 'app.js': app }, /csrf|fixation/)).toEqual(expected);
});

test('sessions, errors and records in Python, Java and PHP', async () => {
  const files = {
    'app.py': `
import sqlite3
from flask import Flask, jsonify, request
from flask_login import LoginManager, login_required
app = Flask(__name__)
app.config["SECRET_KEY"] = "zzzzzzzz"
LoginManager(app)
db = sqlite3.connect("a")

@app.post("/mail")
@login_required
def mail():
    try:
        db.execute("update users set mail = ?", (request.form["mail"],))
        db.commit()
    except Exception as error:
        return jsonify(error=str(error))
`,
    'Login.java': `import jakarta.servlet.http.*;
      class Login extends HttpServlet {
        java.sql.Statement statement;
        protected void doPost(HttpServletRequest request, HttpServletResponse response) {
          try { statement.executeQuery("select 1"); }
          catch (java.sql.SQLException e) { response.getWriter().println(e.getMessage()); }
          if (isRight(request.getParameter("password"))) request.getSession().setAttribute("userId", 1);
        }
      }`,
    'Own.java': `class Own extends jakarta.servlet.http.HttpServlet {
        java.sql.Statement statement;
        protected void doGet(jakarta.servlet.http.HttpServletRequest request, jakarta.servlet.http.HttpServletResponse response) {
          try { statement.executeQuery("select 1"); }
          catch (OutOfStock e) { response.getWriter().println(e.getMessage()); }
        }
      }`,
    'me.php': `<?php $user = (new PDO('a'))->query('select * from users')->fetch();
      if (password_verify($_POST['a'], $user['password'])) echo json_encode($user);`,
  };
  expect(await found(files, /csrf|fixation|in_response|secret/)).toEqual([
    'Login.java error_in_response',
    'Login.java session_fixation',
    'app.py hardcoded_secret',
    'app.py missing_csrf_defence',
    'app.py error_in_response',
    'me.php credential_in_response',
  ]);
});

test('a protocol, a copied library, a script or a switch lowers the confidence, and nothing else does', async () => {
  const hashing = (more = '') => `const { createHash } = require('crypto');
    exports.run = (a, b) => { ${more} return createHash('sha1').update(a).digest(); };`;
  const agent = "const agent = () => new (require('https').Agent)({ rejectUnauthorized: false });";
  const files = {
    'app.js': "// Copyright 2020 Shop\nrequire('./tools/used.js').run();",
    'chosen.js': hashing("if (b === 'sha256') return other(a); if (b !== 'sha1') throw b;"),
    'lib/copied.js': `// Copyright (c) 2011 Elsewhere\n${hashing()}`,
    'lib/own.js': `// Copyright 2020 Shop\n${hashing()}`,
    'mail.js': "exports.names = { resetPassword: 'mail/welcome' };",
    'socket.js': hashing("a += '258EAFA5-E914-47DA-95CA-C5AB0DC85B11';"),
    'switched.js': `${agent} if (options.insecure) agent();`,
    'tools/unused.js': hashing(),
    'tools/used.js': hashing(),
    'unswitched.js': `${agent} if (options.insecure) agent(); agent();`,
  };
  expect(await found(files, /./)).toEqual([
    'chosen.js weak_hash protocol',
    'lib/copied.js weak_hash copied_code',
    'lib/own.js weak_hash',
    'mail.js hardcoded_secret name',
    'socket.js weak_hash protocol',
    'switched.js tls_verification_off development',
    'tools/unused.js weak_hash development',
    'tools/used.js weak_hash',
    'unswitched.js tls_verification_off',
  ]);
});

test('a placeholder that signs is a finding where it ships', async () => {
  const files = { '.env': 'JWT_SECRET=change-me\nAPI_KEY=change-me\n', '.env.example': 'JWT_SECRET=change-me\n' };
  expect(await found(files, /./)).toEqual(['.env hardcoded_secret', '.env.example hardcoded_secret development']);
});
