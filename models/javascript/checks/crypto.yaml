library: JavaScript cryptography
language: javascript
advice:
  weak_random: Use `crypto.randomBytes`, `crypto.randomInt` or `crypto.randomUUID`.
types:
  crypto:
    methods:
      createHash, hash:
        - {
            check: &weak_hash { kind: weak_hash, says: makes an MD5 or SHA-1 hash },
            when: &weak { at: arg0, matches: "^(rsa-)?(md[245]|sha-?1)$" },
          }
        - { check: { kind: weak_password_hash }, unless: *weak }
      createCipher: { check: { kind: weak_cipher, says: derives its key with MD5 and uses a fixed vector } }
      createCipheriv:
        - {
            check: &broken { kind: weak_cipher, says: uses a broken cipher or ECB mode },
            when: { at: arg0, matches: "^(des|rc[24]|bf|blowfish|cast|idea)|ecb" },
          }
        - { check: { kind: fixed_iv, says: is given a fixed vector }, when: { at: arg2, matches: '^[^\0]{8,}$' } }
      createCipher, createCipheriv, createDecipheriv, createHmac:
        &key { check: { kind: hardcoded_secret, at: arg1, says: is given a fixed key } }
      generateKeyPair, generateKeyPairSync:
        {
          check: { kind: short_key, says: makes a key of under 2048 bits },
          when: { at: arg1.modulusLength, below: 2048 },
        }
      pseudoRandomBytes: &random { check: { kind: weak_random, says: is predictable } }
  md5, sha1, js-md5, js-sha1, blueimp-md5, crypto-js/md5, crypto-js/sha1:
    call: { check: *weak_hash }
  crypto-js:
    methods:
      MD5, SHA1: { check: *weak_hash }
      SHA256, SHA512, SHA3: { check: { kind: weak_password_hash } }
      HmacSHA256, HmacSHA1: *key
  crypto-js.DES, crypto-js.TripleDES, crypto-js.RC4:
    methods:
      encrypt: { check: *broken }
  crypto-js.AES:
    methods:
      encrypt, decrypt: *key
      encrypt: { check: *broken, when: { at: arg2.mode, is: ECB } }
  Math:
    methods:
      random: *random
  lodash:
    methods:
      random, sample, sampleSize, uniqueId: *random
  jsonwebtoken:
    methods:
      sign, verify: *key
      verify:
        {
          check: &unverified { kind: token_verification_off, says: accepts a token with no valid signature },
          when: { at: arg2.algorithms, is: none },
        }
      decode: { check: { <<: *unverified, confidence: Low } }
  jwt-simple:
    methods:
      encode, decode: *key
      decode: { check: *unverified, when: { at: arg2, is: true } }
  express-session, cookie-session, express-jwt, express-jwt.expressjwt, koa-jwt, passport-jwt.Strategy:
    call: { check: { kind: hardcoded_secret, at: arg0.secret|arg0.keys|arg0.secretOrKey, says: is given a fixed key } }
  cookie-parser:
    call: &first_key { check: { kind: hardcoded_secret, at: arg0, says: is given a fixed key } }
  koa:
    setters:
      keys: *first_key
