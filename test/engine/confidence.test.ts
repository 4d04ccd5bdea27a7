import { beforeAll, expect, test } from 'vitest';
import { scanText } from './scan-text.ts';

// A line that ends in `// RULE CONFIDENCE CODE…` must be reported so, and no other line at all.
const FILES = {
  'flows.js': `
const app = require('express')();
const { exec } = require('child_process');
const { tidy } = require('acme');
class Job { launchIt(text) { exec(text); } } // command_injection Medium guessed_method
let last, jobs;
app.get('/a', (req) => exec(req.query.a)); // command_injection High
app.get('/b', (req) => exec(tidy(req.query.a))); // command_injection Medium unknown_call
app.get('/c', (req) => { if (/^a/.test(req.query.a)) exec(req.query.a); }); // command_injection Medium unrecognised_check
app.get('/d', (req) => { last = req.query.a; });
app.get('/e', () => exec(last)); // command_injection Medium shared_state
app.get('/f', (req) => jobs[0].launchIt(req.query.a));
`,
  'page.js': `
fetch('/me').then((reply) => reply.json()).then((me) => {
  document.body.innerHTML = me.nickname; // xss Medium stored_data
  document.head.innerHTML = me.teamId; // xss Low name name stored_data
});
`,
  'notes.js': `
const app = require('express')();
const Note = require('mongoose').model('Note', {});
const { signedIn, tokenBucket } = require('acme');
function accessLog(req, res, next) { console.log(req.url); next(); }
function staffOnly(req, res, next) { if (!req.user.isStaff) return res.sendStatus(403); next(); }
app.get('/notes', signedIn, (req) => Note.find({ by: req.user.id }));
app.get('/notes/a', signedIn, () => 1);
app.get('/notes/b', signedIn, () => 1);
app.get('/notes/c', signedIn, () => 1);
app.get('/notes/:id', signedIn, (req) => Note.findById(req.params.id)); // missing_owner_check Medium heuristic
app.get('/notes/:id/access', signedIn, (req) => Note.findById(req.params.id)); // missing_owner_check Medium heuristic
app.put('/notes/logged', accessLog, () => Note.deleteMany()); // missing_authentication Medium heuristic
app.put('/notes/slowed', tokenBucket, () => Note.deleteMany()); // missing_authentication Low name
app.put('/notes/reset', () => Note.deleteMany()); // missing_authentication Low name
app.put('/notes/all', staffOnly, () => Note.deleteMany());
`,
  'labels.ts': `
export const CHANGED_PASSWORD = 'profile/newPassword';
export enum Shelf { GatePass = '9f8e7d6c-5b4a-3928-1706-f5e4d3c2b1a0' } // hardcoded_secret Low heuristic
export function renew(hook, random) { hook.secret = \`wh_live_\${random}\`; }
export const mailPassword = 'r7Kp2vXq9'; // hardcoded_secret Medium name
`,
  'lang/de.js': `
export default {
  password: 'Kennwort1',
  apiKey: 'r7Kp2vXq9Lm4Zt8Bn3Wd', // hardcoded_secret Low name
};
`,
  'boxes.py': `
import hmac
from flask import Flask, session
from flask_login import login_required
from flask_sqlalchemy import SQLAlchemy
app = Flask(__name__)
db = SQLAlchemy(app)
@app.get("/boxes/a")
@login_required
def a(): pass
@app.get("/boxes/b")
@login_required
def b(): pass
@app.post("/boxes/c")
def c(): # missing_authentication Medium heuristic
    if db.session.query(Box).first():
        db.session.commit()
@app.post("/boxes/d")
def d():
    if session.get("user"):
        db.session.commit()
def mac(key, text):
    return hmac.new(key.encode("iso-8859-1"), text, "sha256")
`,
};

let findings = [];
beforeAll(async () => {
  ({ findings } = await scanText(FILES));
});

test.each(Object.entries(FILES))('each finding of %s gives the reasons for its confidence', (path, text) => {
  const expected = text.split('\n').flatMap((line, index) => {
    const [, stated] = / (?:\/\/|#) (.*)/.exec(line) ?? [];
    return stated ? [`${index + 1} ${stated}`] : [];
  });
  const found = findings
    .filter((finding) => finding.path === path)
    .map(({ line, rule, confidence, confidence_reasons }) =>
      [line, rule, confidence, ...confidence_reasons.map(({ code }) => code)].join(' '),
    );
  expect(found).toEqual(expected);
});
