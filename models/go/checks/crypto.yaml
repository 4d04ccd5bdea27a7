library: Go cryptography
language: go
advice:
  weak_random: Use `crypto/rand`.
types:
  crypto/md5, crypto/sha1, golang.org/x/crypto/md4:
    methods:
      New, Sum: { check: { kind: weak_hash, says: makes an MD5 or SHA-1 hash } }
  crypto/sha256, crypto/sha512:
    methods:
      New, Sum256, Sum512: { check: { kind: weak_password_hash } }
  crypto/des, crypto/rc4, golang.org/x/crypto/blowfish:
    methods:
      NewCipher, NewTripleDESCipher: { check: { kind: weak_cipher, says: makes a broken cipher } }
  crypto/aes, github.com/gorilla/sessions, github.com/gin-contrib/sessions/cookie:
    methods:
      NewCipher, NewCookieStore, NewStore:
        &key { check: { kind: hardcoded_secret, at: arg0, says: is given a fixed key } }
  crypto/hmac:
    methods:
      New: { check: { kind: hardcoded_secret, at: arg1, says: is given a fixed key } }
  crypto/rsa:
    methods:
      GenerateKey: { check: { kind: short_key, says: makes a key of under 2048 bits }, when: { at: arg1, below: 2048 } }
  math/rand, math/rand/v2, math/rand.Rand:
    methods:
      New: { returns: math/rand.Rand }
      Int, Intn, IntN, Int31, Int31n, Int63, Int63n, Int64, Uint32, Uint64, Float64:
        { check: &random { kind: weak_random, says: is predictable } }
      Read: { check: { <<: *random, at: arg0 } }
  any:
    methods:
      SignedString: *key
      ParseUnverified:
        { check: { kind: token_verification_off, says: does not check the signature, confidence: Medium } }
