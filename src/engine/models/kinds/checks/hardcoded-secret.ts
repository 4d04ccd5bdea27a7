import type { KindInfo } from '../kind.ts';

export const hardcodedSecret: KindInfo = {
  title: 'Hard-coded secret',
  cwe: 798,
  severity: 'High',
  description: 'A password or key stands in the repo, so anyone who can read the code or its history has it.',
  why: 'Code is copied to laptops, forks, builds and backups, and history keeps a secret after its line is deleted.',
  remediation: 'Replace the secret, since history keeps it, and read the new one from the environment or a vault.',
  example: {
    file: 'app.js',
    bad: `
import jwt from 'jsonwebtoken';

export const sign = (user) => jwt.sign({ user }, 'k3Vq9zLw27RtYb');`,
    good: `
import jwt from 'jsonwebtoken';

export const sign = (user) => jwt.sign({ user }, process.env.TOKEN_KEY);`,
  },
};
