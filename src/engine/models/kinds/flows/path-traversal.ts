import type { FlowKindInfo } from '../kind.ts';

export const pathTraversal: FlowKindInfo = {
  title: 'Path traversal',
  cwe: 22,
  severity: 'High',
  description: 'Input chooses a file path, so its sender can reach files outside the intended folder.',
  why: '`../` climbs out of the folder, and many joins let an absolute path replace it. Reading gives away keys and code; writing can replace code.',
  remediation: 'Resolve the path, then check that it lies inside the intended folder; or use only its base name.',
  sink: 'a file path',
  inputs: ['remote', 'archive'],
  text: 'path',
  example: {
    file: 'app.js',
    bad: `
import { readFileSync } from 'node:fs';
import path from 'node:path';

app.get('/report', (req, res) => {
  const file = path.join('/srv/reports', req.query.name);
  res.json({ text: readFileSync(file, 'utf8') });
});`,
    good: `
import { readFileSync } from 'node:fs';
import path from 'node:path';

app.get('/report', (req, res) => {
  const file = path.join('/srv/reports', path.basename(req.query.name));
  res.json({ text: readFileSync(file, 'utf8') });
});`,
  },
};
