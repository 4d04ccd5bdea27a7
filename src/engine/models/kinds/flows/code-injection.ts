import type { FlowKindInfo } from '../kind.ts';

export const codeInjection: FlowKindInfo = {
  title: 'Code injection',
  cwe: 94,
  severity: 'Critical',
  description: 'Input is evaluated as code or as an expression, so its sender can run anything the process can.',
  why: "An evaluator cannot tell the data that was expected from a program. The program can read the app's keys, files and database.",
  remediation: 'Parse the input as data, such as a number or JSON, instead of evaluating it.',
  sink: 'an evaluator',
  inputs: ['remote', 'message', 'browser', 'stored', 'library'],
  text: 'code',
  example: {
    file: 'app.js',
    bad: `
app.post('/total', (req, res) => {
  const prices = eval(req.body.prices);
  res.json({ count: prices.length });
});`,
    good: `
app.post('/total', (req, res) => {
  const prices = JSON.parse(req.body.prices);
  res.json({ count: prices.length });
});`,
  },
};
