import type { KindInfo } from '../kind.ts';

export const insecureCookie: KindInfo = {
  title: 'Cookie without Secure',
  cwe: 614,
  severity: 'Low',
  description: 'The browser also sends the cookie over plain HTTP, where it can be read.',
  why: "Someone on the visitor's network can cause one plain request to your host, and take the session from it.",
  remediation: 'Set the Secure flag, and HttpOnly unless a script must read the cookie.',
  example: {
    file: 'app.js',
    bad: `
app.post('/login', (req, res) => {
  res.cookie('session', newSession(), { httpOnly: true, secure: false });
  res.sendStatus(204);
});`,
    good: `
app.post('/login', (req, res) => {
  res.cookie('session', newSession(), { httpOnly: true, secure: true });
  res.sendStatus(204);
});`,
  },
};
