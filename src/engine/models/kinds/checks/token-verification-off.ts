import type { KindInfo } from '../kind.ts';

export const tokenVerificationOff: KindInfo = {
  title: 'Token signature not checked',
  cwe: 347,
  severity: 'High',
  description: "A token's claims are read without checking its signature, so its sender can claim anything.",
  why: "A token's claims are only encoded. Without the signature, anyone can write one that names another user or a higher role.",
  remediation: 'Verify the signature with a fixed list of algorithms before reading any claim.',
  example: {
    file: 'app.py',
    bad: `
import jwt

def user_of(token, key):
    return jwt.decode(token, options={"verify_signature": False})["sub"]`,
    good: `
import jwt

def user_of(token, key):
    return jwt.decode(token, key, algorithms=["HS256"])["sub"]`,
  },
};
