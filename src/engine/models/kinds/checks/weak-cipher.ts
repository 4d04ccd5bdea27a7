import type { KindInfo } from '../kind.ts';

export const weakCipher: KindInfo = {
  title: 'Weak cipher',
  cwe: 327,
  severity: 'Medium',
  description: 'The cipher, mode or protocol version is broken, so what it protects can be read or changed.',
  why: 'DES has so few keys that all can be tried, RC4 leaks its text, and ECB shows which blocks are equal. None of them notices a changed message.',
  remediation: 'Use AES-GCM or ChaCha20-Poly1305 with a fresh nonce, RSA with OAEP, and TLS 1.2 or later.',
  example: {
    file: 'Vault.java',
    bad: `
import javax.crypto.Cipher;

class Vault {
  Cipher cipher() throws Exception {
    return Cipher.getInstance("DES/ECB/PKCS5Padding");
  }
}`,
    good: `
import javax.crypto.Cipher;

class Vault {
  Cipher cipher() throws Exception {
    return Cipher.getInstance("AES/GCM/NoPadding");
  }
}`,
  },
};
