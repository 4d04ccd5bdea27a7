import type { KindInfo } from '../kind.ts';

const workflow = (trigger: string): string => `
on: ${trigger}
jobs:
  preview:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          ref: \${{ github.event.pull_request.head.sha }}
      - run: npm run deploy
        env:
          DEPLOY_KEY: \${{ secrets.DEPLOY_KEY }}`;

export const workflowSecretExposure: KindInfo = {
  title: "Secret handed to a pull request's code",
  cwe: 668,
  severity: 'Critical',
  description: "A privileged workflow runs a pull request's code in a job that is given a secret.",
  why: 'Whoever opens a pull request can change the code to send the secret elsewhere, before anyone reviews it.',
  remediation:
    "Run the pull request's code on the pull_request trigger, or in an environment that needs approval. Rotate the secret if outsiders could trigger this workflow.",
  example: {
    file: '.github/workflows/preview.yml',
    bad: workflow('pull_request_target'),
    good: workflow('pull_request'),
  },
};
