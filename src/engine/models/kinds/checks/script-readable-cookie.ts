import type { KindInfo } from '../kind.ts';

export const scriptReadableCookie: KindInfo = {
  title: 'Cookie without HttpOnly',
  cwe: 1004,
  severity: 'Low',
  description: 'Any script in the page can read the cookie, so cross-site scripting can steal the session.',
  why: "A stolen session works from the thief's own machine, long after the page with the script is closed.",
  remediation: 'Set the HttpOnly flag.',
  example: {
    file: 'app.js',
    bad: `
app.post('/login', (req, res) => {
  res.cookie('session', newSession(), { httpOnly: false, secure: true });
  res.sendStatus(204);
});`,
    good: `
app.post('/login', (req, res) => {
  res.cookie('session', newSession(), { httpOnly: true, secure: true });
  res.sendStatus(204);
});`,
  },
};
