import type { FlowKindInfo } from '../kind.ts';

export const massAssignment: FlowKindInfo = {
  title: 'Mass assignment',
  cwe: 915,
  severity: 'Medium',
  description: 'A whole input object is saved, so its sender can set fields such as a role or an owner.',
  why: 'The sender is not bound to the fields of your form. Adding `"role": "admin"` to the request is enough.',
  remediation: 'Copy only the fields that the caller may set.',
  sink: 'the fields of a stored record',
  inputs: ['remote'],
  text: { needs: ['{'] },
  example: {
    file: 'app.js',
    bad: `
import mongoose from 'mongoose';
const User = mongoose.model('User', { name: String, role: String });

app.post('/users', async (req, res) => {
  await User.create(req.body);
  res.sendStatus(201);
});`,
    good: `
import mongoose from 'mongoose';
const User = mongoose.model('User', { name: String, role: String });

app.post('/users', async (req, res) => {
  await User.create({ name: String(req.body.name) });
  res.sendStatus(201);
});`,
  },
};
