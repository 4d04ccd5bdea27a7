library: Java cryptography
language: java
advice:
  weak_random: Use `java.security.SecureRandom`.
types:
  java.security.MessageDigest:
    methods:
      getInstance:
        - {
            check: &weak_hash { kind: weak_hash, says: makes an MD5 or SHA-1 hash },
            when: &weak { at: arg0, matches: "^(md[245]|sha[-_]?1?)$" },
          }
        - { check: &fast { kind: weak_password_hash }, unless: *weak }
  org.apache.commons.codec.digest.DigestUtils, org.springframework.util.DigestUtils, com.google.common.hash.Hashing, cn.hutool.crypto.digest.DigestUtil:
    methods:
      md2, md2Hex, md5, md5Hex, md5Digest, md5DigestAsHex, getMd5Digest, sha, shaHex, sha1, sha1Hex, getSha1Digest:
        { check: *weak_hash }
      sha256, sha256Hex, sha384Hex, sha512, sha512Hex: { check: *fast }
  org.springframework.security.crypto.password.NoOpPasswordEncoder:
    methods:
      getInstance: { check: { kind: plain_password, says: gives an encoder that leaves passwords as they are } }
  javax.crypto.Cipher:
    methods:
      getInstance:
        - check: { kind: weak_cipher, says: uses a broken cipher }
          when:
            { at: arg0, matches: "^((des|desede|tripledes|rc[24]|arcfour|blowfish)(/|$)|pbewithmd5|rsa/.*/nopadding)" }
        - check: { kind: weak_cipher, says: "uses ECB mode, which shows equal blocks" }
          when: { at: arg0, matches: '^aes(_\d+)?(/ecb|$)' }
  javax.crypto.spec.SecretKeySpec, javax.crypto.spec.DESKeySpec, javax.crypto.spec.PBEKeySpec:
    call: &key { check: { kind: hardcoded_secret, at: arg0, says: is given a fixed key } }
  java.security.KeyPairGenerator:
    methods:
      getInstance: { returns: java.security.KeyPairGenerator }
      # Elliptic-curve keys are rightly shorter.
      initialize:
        {
          check: { kind: short_key, says: makes a key of under 2048 bits },
          when: { at: arg0, is: [512, 768, 1024, 1536] },
        }
  javax.net.ssl.SSLContext:
    methods:
      getInstance:
        {
          check: { kind: weak_cipher, says: asks for a broken protocol version },
          when: { at: arg0, matches: '^(sslv[23]|tlsv1(\.1)?)$' },
        }
  java.lang.Math:
    methods:
      random: { check: &random { kind: weak_random, says: is predictable } }
  java.util.Random, java.util.SplittableRandom:
    methods:
      nextInt, nextLong, nextFloat, nextDouble, nextGaussian, ints, longs:
        { check: *random, unless: &secure { at: this, type: java.security.SecureRandom } }
      nextBytes: { check: { <<: *random, at: arg0 }, unless: *secure }
  java.util.concurrent.ThreadLocalRandom:
    extends: java.util.Random
    methods:
      current: { returns: java.util.concurrent.ThreadLocalRandom }
  java.security.SecureRandom:
    methods:
      getInstance, getInstanceStrong: { returns: java.security.SecureRandom }
  org.apache.commons.lang.RandomStringUtils, cn.hutool.core.util.RandomUtil:
    methods:
      random, randomAlphanumeric, randomAlphabetic, randomNumeric, randomString, randomNumbers: { check: *random }
  com.auth0.jwt.algorithms.Algorithm, io.jsonwebtoken.security.Keys:
    methods:
      HMAC256, HMAC384, HMAC512, hmacShaKeyFor: *key
  java.sql.DriverManager:
    methods:
      getConnection: { check: { kind: hardcoded_secret, at: arg2, says: is given a fixed password } }
  any:
    methods:
      setSigningKey: *key
      signWith: { check: { kind: hardcoded_secret, at: arg1, says: is given a fixed key } }
      parseClaimsJwt, parsePlaintextJwt, parseUnsecuredClaims:
        { check: { kind: token_verification_off, says: accepts a token with no signature } }
