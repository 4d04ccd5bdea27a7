import type { KindInfo } from '../kind.ts';

export const missingCsrfDefence: KindInfo = {
  title: 'No defence against forged requests',
  cwe: 352,
  severity: 'Medium',
  description:
    "Routes change data for whoever a session cookie names, and nothing shows that the request came from the app's own pages.",
  why: 'A form on any other site can post to them, and a browser that does not default to `SameSite=Lax` sends the cookie along.',
  remediation:
    'Set `SameSite` to `Lax` or `Strict` on the session cookie, and check a CSRF token or the `Origin` header on each write.',
  example: {
    file: 'app.js',
    isWholeRepo: true,
    bad: `
const app = require('express')();
const session = require('express-session');
const db = new (require('pg').Pool)();

app.use(session({ secret: process.env.SESSION_SECRET }));
app.post('/close-account', async (req, res) => {
  await db.query('delete from accounts where id = $1', [req.session.accountId]);
  res.end();
});`,
    good: `
const app = require('express')();
const session = require('express-session');
const db = new (require('pg').Pool)();

app.use(session({ secret: process.env.SESSION_SECRET, cookie: { sameSite: 'lax' } }));
app.post('/close-account', async (req, res) => {
  await db.query('delete from accounts where id = $1', [req.session.accountId]);
  res.end();
});`,
  },
};
