import type { FlowKindInfo } from '../kind.ts';

export const prototypePollution: FlowKindInfo = {
  title: 'Prototype pollution',
  cwe: 1321,
  severity: 'High',
  description: 'Input chooses nested keys, so `__proto__` lets its sender change every object in the process.',
  why: 'Every plain object inherits from one prototype. A field such as `isAdmin` that is written there shows on all objects that lack their own.',
  remediation: 'Reject the keys `__proto__`, `constructor` and `prototype`, or write into a Map.',
  sink: 'the keys of a nested write',
  inputs: ['remote'],
  text: { needs: ['_'] },
  example: {
    file: 'app.js',
    bad: `
const settings = {};

app.post('/settings', (req, res) => {
  const { section, name, value } = req.body;
  settings[section][name] = value;
  res.sendStatus(204);
});`,
    good: `
const settings = new Map();

app.post('/settings', (req, res) => {
  const { section, name, value } = req.body;
  settings.get(section).set(name, value);
  res.sendStatus(204);
});`,
  },
};
