import type { KindInfo } from '../kind.ts';

export const shortKey: KindInfo = {
  title: 'Short key',
  cwe: 326,
  severity: 'Medium',
  description: 'The key is short enough to be worked out.',
  why: 'Whoever factors the public key has the private one, and can then read messages and sign as you.',
  remediation: 'Use at least 2048 bits for RSA, DSA and Diffie-Hellman.',
  example: {
    file: 'keys.go',
    bad: `
package keys

import (
	"crypto/rand"
	"crypto/rsa"
)

func New() (*rsa.PrivateKey, error) {
	return rsa.GenerateKey(rand.Reader, 1024)
}`,
    good: `
package keys

import (
	"crypto/rand"
	"crypto/rsa"
)

func New() (*rsa.PrivateKey, error) {
	return rsa.GenerateKey(rand.Reader, 3072)
}`,
  },
};
