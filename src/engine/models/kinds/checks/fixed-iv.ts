import type { KindInfo } from '../kind.ts';

export const fixedIv: KindInfo = {
  title: 'Fixed initialisation vector',
  cwe: 1204,
  severity: 'Medium',
  description: 'Every message is encrypted from the same start, which shows equal texts and can expose them.',
  why: "In GCM and CTR, two messages with the same key and vector reveal each other, and GCM's can then be forged.",
  remediation: 'Make a random vector for each message and store it beside the message.',
  example: {
    file: 'app.js',
    bad: `
import crypto from 'node:crypto';

export function start(key) {
  const iv = '000000000000';
  return { iv, cipher: crypto.createCipheriv('aes-256-gcm', key, iv) };
}`,
    good: `
import crypto from 'node:crypto';

export function start(key) {
  const iv = crypto.randomBytes(12);
  return { iv, cipher: crypto.createCipheriv('aes-256-gcm', key, iv) };
}`,
  },
};
