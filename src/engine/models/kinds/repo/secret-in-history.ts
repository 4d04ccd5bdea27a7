import type { KindInfo } from '../kind.ts';

export const secretInHistory: KindInfo = {
  title: 'Secret in git history',
  cwe: 540,
  severity: 'High',
  description: 'A password or key was committed. It may be gone from the files, but every clone still has it.',
  why: 'Anyone who can clone the repo can search its past commits in seconds, and use whatever still works.',
  remediation:
    'Rotate the secret: revoke it where it was issued and make a new one. Rewriting history does not reach the clones that exist.',
  example: {
    file: '.env',
    needs: 'history',
    bad: `
# In an earlier commit:
API_KEY=k3Vq9zLw27RtYb4m`,
    good: `
# In every commit:
API_KEY=`,
  },
};
