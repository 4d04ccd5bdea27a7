import type { KindInfo } from '../kind.ts';

export const credentialInResponse: KindInfo = {
  title: 'Password hash or key in a response',
  cwe: 200,
  severity: 'Medium',
  description: 'A whole record is sent to the caller, with the password hash or key that it holds.',
  why: 'A hash can be guessed at offline and without limit, and every script, cache and log that sees the reply gets it too.',
  remediation: 'Send only the fields that the caller needs, or mark the field as one that is never serialised.',
  example: {
    file: 'app.js',
    bad: `
const app = require('express')();
const bcrypt = require('bcrypt');
const users = new (require('mongodb').MongoClient)().db().collection('users');

app.post('/login', async (req, res) => {
  const user = await users.findOne({ name: String(req.body.name) });
  if (await bcrypt.compare(req.body.password, user.passwordHash)) res.json(user);
});`,
    good: `
const app = require('express')();
const bcrypt = require('bcrypt');
const users = new (require('mongodb').MongoClient)().db().collection('users');

app.post('/login', async (req, res) => {
  const user = await users.findOne({ name: String(req.body.name) });
  if (await bcrypt.compare(req.body.password, user.passwordHash)) res.json({ name: user.name });
});`,
  },
};
