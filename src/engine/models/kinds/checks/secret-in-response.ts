import type { KindInfo } from '../kind.ts';

export const secretInResponse: KindInfo = {
  title: 'Environment in a response',
  cwe: 200,
  severity: 'High',
  description: "The process's environment, which usually holds its keys, is sent to the caller.",
  why: 'Database passwords, signing keys and cloud credentials all leave in one reply, with any that are added later.',
  remediation: 'Send only the values that the caller needs.',
  example: {
    file: 'app.js',
    bad: `
app.get('/status', (req, res) => {
  res.json(process.env);
});`,
    good: `
app.get('/status', (req, res) => {
  res.json({ version: process.env.APP_VERSION });
});`,
  },
};
