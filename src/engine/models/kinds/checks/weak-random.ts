import type { KindInfo } from '../kind.ts';

export const weakRandom: KindInfo = {
  title: 'Predictable random value',
  cwe: 330,
  severity: 'Medium',
  description: 'A value that must not be guessed comes from a generator whose output can be predicted.',
  why: "An ordinary generator's state can be worked out from a few of its results. Whoever gets some tokens of their own can then compute other people's.",
  remediation: "Use the platform's cryptographic generator.",
  example: {
    file: 'app.js',
    bad: `
export function newResetToken() {
  return Math.random().toString(36).slice(2);
}`,
    good: `
export function newResetToken() {
  return crypto.randomUUID();
}`,
  },
};
