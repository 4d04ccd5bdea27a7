import type { KindInfo } from '../kind.ts';

export const accessOpened: KindInfo = {
  title: 'Access opened',
  cwe: 862,
  severity: 'High',
  description: 'A change lets more callers into a route, or lets them reach records that were tied to their owner.',
  why: 'A guard is one line, and a review easily misses that it is gone. Every test of what users may do still passes.',
  remediation:
    'Put the check back. If the route is meant to be public, say so under `[[public]]` in .assayer.toml, with a reason.',
  example: {
    file: 'app.js',
    needs: 'since',
    bad: `
// It was: app.post('/prices', signedIn, adminsOnly, setPrice);
app.post('/prices', signedIn, setPrice);`,
    good: `
app.post('/prices', signedIn, adminsOnly, setPrice);`,
  },
};
