import type { FlowKindInfo } from '../kind.ts';

export const nosqlInjection: FlowKindInfo = {
  title: 'NoSQL injection',
  cwe: 943,
  severity: 'High',
  description: 'Input can add operators or script to a database filter, so its sender can match other records.',
  why: 'A JSON body or a query string can hold an object where the code expects text. `{"$ne": null}` in place of a code matches every record.',
  remediation: 'Check that each value is a string or number before it enters a filter, and never build `$where` text.',
  sink: 'a database filter',
  inputs: ['remote'],
  text: { needs: ['$\'"(|'] },
  example: {
    file: 'app.js',
    bad: `
import { MongoClient } from 'mongodb';
const invites = new MongoClient(process.env.DB).db().collection('invites');

app.post('/invite', async (req, res) => {
  res.json(await invites.findOne({ code: req.body.code }));
});`,
    good: `
import { MongoClient } from 'mongodb';
const invites = new MongoClient(process.env.DB).db().collection('invites');

app.post('/invite', async (req, res) => {
  res.json(await invites.findOne({ code: String(req.body.code) }));
});`,
  },
};
