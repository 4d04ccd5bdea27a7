import type { FlowKindInfo } from '../kind.ts';

export const ssrf: FlowKindInfo = {
  title: 'Server-side request forgery',
  cwe: 918,
  severity: 'High',
  description: 'Input chooses where the server connects, so its sender can reach internal services.',
  why: "The server can reach what the sender cannot: admin pages on localhost, the private network, and the service that hands out a cloud machine's credentials.",
  remediation: 'Fix the scheme and host, or parse the URL and compare its host with a fixed list.',
  sink: 'the address of an outgoing request',
  inputs: ['remote'],
  byWrittenColumn: true,
  text: 'request',
  example: {
    file: 'app.js',
    bad: `
app.get('/preview', async (req, res) => {
  const url = new URL(req.query.url);
  const reply = await fetch(url);
  res.json({ status: reply.status });
});`,
    good: `
app.get('/preview', async (req, res) => {
  const url = new URL(req.query.url);
  if (url.hostname !== 'images.example.com') return res.sendStatus(400);
  const reply = await fetch(url, { redirect: 'error' });
  res.json({ status: reply.status });
});`,
  },
};
