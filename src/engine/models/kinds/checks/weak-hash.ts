import type { KindInfo } from '../kind.ts';

export const weakHash: KindInfo = {
  title: 'Weak hash',
  cwe: 328,
  severity: 'Low',
  description: 'Two inputs with the same hash can be made at will, so the hash proves nothing about its input.',
  why: 'With MD5 or SHA-1, someone can prepare a harmless document and a harmful one with the same hash, and have the first approved for both.',
  remediation: 'Use SHA-256 or stronger wherever the hash signs, identifies or protects something.',
  example: {
    file: 'app.py',
    bad: `
import hashlib

def signature(document):
    return hashlib.md5(document).hexdigest()`,
    good: `
import hashlib

def signature(document):
    return hashlib.sha256(document).hexdigest()`,
  },
};
