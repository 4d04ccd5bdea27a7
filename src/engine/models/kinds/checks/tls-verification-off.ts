import type { KindInfo } from '../kind.ts';

export const tlsVerificationOff: KindInfo = {
  title: 'Certificate check off',
  cwe: 295,
  severity: 'Medium',
  description: "The peer's certificate or host key is not checked, so anyone on the network can stand in for it.",
  why: 'The connection is still encrypted, but perhaps to an impostor, who reads and changes all that passes, credentials included.',
  remediation: 'Leave verification on. For a private authority, add its certificate to the trusted ones.',
  example: {
    file: 'app.py',
    bad: `
import requests

def rates():
    return requests.get("https://bank.internal/rates", verify=False)`,
    good: `
import requests

def rates():
    return requests.get("https://bank.internal/rates", verify="company-ca.pem")`,
  },
};
