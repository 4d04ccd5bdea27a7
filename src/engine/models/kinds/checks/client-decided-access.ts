import type { KindInfo } from '../kind.ts';

export const clientDecidedAccess: KindInfo = {
  title: 'Access decided by the client',
  cwe: 284,
  severity: 'High',
  description: 'A cookie or header, which any caller can set, decides whether the caller is privileged.',
  why: "The browser is the caller's own program. Setting `role=admin` in it takes seconds.",
  remediation: 'Take the role from the session or from a verified token.',
  example: {
    file: 'app.js',
    bad: `
app.get('/reports', (req, res) => {
  if (req.cookies.role !== 'admin') return res.sendStatus(403);
  res.json(allReports());
});`,
    good: `
app.get('/reports', (req, res) => {
  if (req.session.role !== 'admin') return res.sendStatus(403);
  res.json(allReports());
});`,
  },
};
