import type { FlowKindInfo } from '../kind.ts';

export const untrustedValue: FlowKindInfo = {
  title: 'Untrusted value',
  cwe: 20,
  severity: 'Medium',
  description:
    'Input decides a value that a model marks as sensitive. Escaping it or making a number of it does not help.',
  why: "Some values are dangerous whatever their form, such as a price or the account to pay. This rule reports only what your own models mark; the example's model marks the argument of `charge`.",
  remediation: 'Derive the value on the server, or take it from a fixed list.',
  sink: 'a call that must not depend on input',
  inputs: ['remote'],
  text: { needs: [] },
  example: {
    file: 'app.js',
    model: `
library: Acme Pay
language: javascript
types:
  acme-pay:
    methods:
      charge: { sink: { kind: untrusted_value, at: arg0 } }`,
    bad: `
import { charge } from 'acme-pay';

app.post('/pay', (req, res) => {
  charge(Number(req.body.amount));
  res.sendStatus(204);
});`,
    good: `
import { charge } from 'acme-pay';

app.post('/pay', (req, res) => {
  charge(req.body.plan === 'yearly' ? 90 : 9);
  res.sendStatus(204);
});`,
  },
};
