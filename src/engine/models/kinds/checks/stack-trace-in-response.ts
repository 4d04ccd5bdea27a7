import type { KindInfo } from '../kind.ts';

export const stackTraceInResponse: KindInfo = {
  title: 'Stack trace in a response',
  cwe: 209,
  severity: 'Low',
  description: 'A stack trace shows the caller file paths, libraries and sometimes data.',
  why: 'It tells an attacker which libraries to look up, and how far each attempt got.',
  remediation: 'Log the trace and send a short message with a reference to it.',
  example: {
    file: 'app.js',
    bad: `
app.get('/orders', (req, res) => {
  try {
    res.json(listOrders());
  } catch (error) {
    res.status(500).json({ error: error.stack });
  }
});`,
    good: `
app.get('/orders', (req, res) => {
  try {
    res.json(listOrders());
  } catch (error) {
    console.error(error);
    res.status(500).json({ error: 'The orders could not be listed.' });
  }
});`,
  },
};
