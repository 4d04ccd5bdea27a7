import type { KindInfo } from '../kind.ts';

const workflow = (trigger: string): string => `
on: ${trigger}
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          ref: \${{ github.event.pull_request.head.sha }}
      - run: npm test`;

export const workflowUntrustedCode: KindInfo = {
  title: "Privileged workflow runs a pull request's code",
  cwe: 829,
  severity: 'High',
  description: "A workflow with the repo's own rights checks out a pull request and runs code from it.",
  why: "Whoever opens a pull request can change a build script, and so use the job's token and poison its caches.",
  remediation:
    'Build and test on the pull_request trigger, which has no secrets. Hand the results to a privileged workflow as an artifact, and treat them as data.',
  example: { file: '.github/workflows/test.yml', bad: workflow('pull_request_target'), good: workflow('pull_request') },
};
