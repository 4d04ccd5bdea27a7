import type { KindInfo } from '../kind.ts';

export const workflowInjection: KindInfo = {
  title: 'Workflow injection',
  cwe: 94,
  severity: 'High',
  description: "Text that an outsider writes, such as an issue's title, becomes part of a script in a CI workflow.",
  why: "A title with a command in it runs that command in CI, with the job's token and secrets.",
  remediation: 'Put the value in an environment variable, and use that in double quotes, never as code.',
  example: {
    file: '.github/workflows/greet.yml',
    bad: `
on: issues
jobs:
  greet:
    runs-on: ubuntu-latest
    steps:
      - run: echo "\${{ github.event.issue.title }}"`,
    good: `
on: issues
jobs:
  greet:
    runs-on: ubuntu-latest
    steps:
      - run: echo "$TITLE"
        env:
          TITLE: \${{ github.event.issue.title }}`,
  },
};
