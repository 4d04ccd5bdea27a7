import type { KindInfo } from '../kind.ts';

export const vulnerableDependency: KindInfo = {
  title: 'Vulnerable dependency',
  cwe: 1395,
  severity: 'Medium',
  description: 'The repo depends on a version of a package that has a published security advisory.',
  why: 'The flaw is public, often with a working attack, and anyone can try it against every app that might have it.',
  remediation: 'Upgrade the package to a version that mends it, and commit the new lockfile.',
  example: {
    file: 'package.json',
    needs: 'advisories',
    bad: `
{ "dependencies": { "lodash": "4.17.4" } }`,
    good: `
{ "dependencies": { "lodash": "4.17.21" } }`,
  },
};
