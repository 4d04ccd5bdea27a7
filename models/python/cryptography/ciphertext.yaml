library: cryptography and bcrypt
language: python
types:
  # Without the key, a sender cannot choose what the result holds.
  ? cryptography.fernet.Fernet, cryptography.fernet.MultiFernet, cryptography.hazmat.primitives.ciphers.aead.AESGCM,
    cryptography.hazmat.primitives.ciphers.aead.ChaCha20Poly1305
  : methods:
      encrypt: { flows: [] }
  bcrypt:
    methods:
      hashpw, checkpw: { flows: [] }
