import type { KindInfo } from '../kind.ts';

export const secretInLog: KindInfo = {
  title: 'Secret in a log',
  cwe: 532,
  severity: 'Medium',
  description: 'A password or key is logged, so everyone who can read the logs has it.',
  why: 'Logs are kept longer, copied to more services and read by more people than the database.',
  remediation: 'Leave the value out of the message.',
  example: {
    file: 'app.py',
    bad: `
import logging

def sign_in(name, password):
    logging.info("Sign-in by %s with %s", name, password)`,
    good: `
import logging

def sign_in(name, password):
    logging.info("Sign-in by %s", name)`,
  },
};
