library: Python cryptography
language: python
advice:
  weak_random: Use the `secrets` module.
  weak_hash: Use `hashlib.sha256`, or pass `usedforsecurity=False` where the hash protects nothing.
types:
  hashlib:
    methods:
      md5, sha1:
        {
          check: &weak_hash { kind: weak_hash, says: makes an MD5 or SHA-1 hash },
          unless: &harmless { at: usedforsecurity=, is: false },
        }
      new:
        - { check: *weak_hash, when: { at: arg0|name=, matches: "^(md[245]|sha-?1?)$" }, unless: *harmless }
        - &fast { check: { kind: weak_password_hash } }
      sha224, sha256, sha384, sha512, sha3_256, sha3_512, blake2b, blake2s: *fast
  Crypto.Hash.MD2, Crypto.Hash.MD4, Crypto.Hash.MD5, Crypto.Hash.SHA, Crypto.Hash.SHA1, Cryptodome.Hash.MD5, Cryptodome.Hash.SHA1:
    methods:
      new: { check: *weak_hash }
  cryptography.hazmat.primitives.hashes:
    methods:
      MD5, SHA1: { check: *weak_hash }
  ? Crypto.Cipher.DES, Crypto.Cipher.DES3, Crypto.Cipher.ARC2, Crypto.Cipher.ARC4, Crypto.Cipher.Blowfish, Crypto.Cipher.XOR,
    Cryptodome.Cipher.DES, Cryptodome.Cipher.DES3, Cryptodome.Cipher.ARC2, Cryptodome.Cipher.ARC4, Cryptodome.Cipher.Blowfish
  : methods:
      new:
        [
          &broken { check: { kind: weak_cipher, says: makes a broken cipher } },
          &key { check: { kind: hardcoded_secret, at: arg0|key=, says: is given a fixed key } },
        ]
  Crypto.Cipher.AES, Cryptodome.Cipher.AES:
    methods:
      new:
        - *key
        - {
            check: &ecb { kind: weak_cipher, says: "uses ECB mode, which shows equal blocks" },
            when: { at: arg1|mode=, is: MODE_ECB },
          }
        - {
            check: &iv { kind: fixed_iv, says: is given a fixed vector },
            when: { at: arg2|iv=|IV=|nonce=, matches: &fixed '^[^\0]{8,}$' },
          }
  cryptography.hazmat.primitives.ciphers.algorithms, cryptography.hazmat.decrepit.ciphers.algorithms:
    methods:
      TripleDES, ARC4, RC2, Blowfish, IDEA, CAST5: *broken
      AES, ChaCha20: *key
  cryptography.hazmat.primitives.ciphers.modes:
    methods:
      ECB: { check: *ecb }
      CBC, CTR, GCM: { check: *iv, when: { at: arg0, matches: *fixed } }
  cryptography.fernet, itsdangerous, hmac:
    methods:
      Fernet, Signer, URLSafeSerializer, URLSafeTimedSerializer, new: *key
  cryptography.hazmat.primitives.asymmetric.rsa:
    methods:
      generate_private_key:
        {
          check: &short { kind: short_key, says: makes a key of under 2048 bits },
          when: { at: arg1|key_size=, below: 2048 },
        }
  Crypto.PublicKey.RSA, Crypto.PublicKey.DSA, Cryptodome.PublicKey.RSA, Cryptodome.PublicKey.DSA, rsa:
    methods:
      generate, newkeys: { check: *short, when: { at: arg0|bits=, below: 2048 } }
  random, random.Random, numpy.random:
    methods:
      random, randint, randrange, uniform, choice, choices, sample, getrandbits, randbytes:
        check: { kind: weak_random, says: is predictable }
  jwt, jose.jwt:
    methods:
      encode, decode: { check: { kind: hardcoded_secret, at: arg1|key=, says: is given a fixed key } }
      decode:
        check: &unverified { kind: token_verification_off, says: does not check the signature }
        when: { at: verify=|options=.verify_signature|algorithms=, is: [false, none] }
      get_unverified_claims: { check: { <<: *unverified, confidence: Medium } }
