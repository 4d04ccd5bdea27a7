library: PHP cryptography
language: php
advice:
  weak_random: Use `random_bytes` or `random_int`.
  weak_password_hash: Use `password_hash` and `password_verify`.
types:
  php:
    methods:
      md5, sha1: { check: &weak_hash { kind: weak_hash, says: makes an MD5 or SHA-1 hash } }
      hash:
        - { check: *weak_hash, when: &weak { at: arg0, matches: "^(md[245]|sha1)$" } }
        - { check: { kind: weak_password_hash }, unless: *weak }
      rand, mt_rand, uniqid, lcg_value, str_shuffle, array_rand: { check: { kind: weak_random, says: is predictable } }
      openssl_encrypt:
        - {
            check: &broken { kind: weak_cipher, says: uses a broken cipher or ECB mode },
            when: { at: arg1, matches: "^(des|rc[24]|bf|cast|idea)|ecb" },
          }
        - { check: { kind: fixed_iv, says: is given a fixed vector }, when: { at: arg4, matches: '^[^\0]{8,}$' } }
      mcrypt_encrypt: { check: *broken, when: { at: arg0|arg3, matches: "des|rc[24]|blowfish|ecb" } }
      openssl_encrypt, openssl_decrypt, hash_hmac:
        { check: &key { kind: hardcoded_secret, at: arg2, says: is given a fixed key } }
      openssl_pkey_new:
        {
          check: { kind: short_key, says: makes a key of under 2048 bits },
          when: { at: arg0.private_key_bits, is: [512, 768, 1024, 1536] },
        }
      mysqli_connect, mysql_connect:
        &password { check: { kind: hardcoded_secret, at: arg2, says: is given a fixed password } }
  PDO, mysqli:
    call: *password
  Firebase.JWT.JWT:
    methods:
      encode, decode: { check: { <<: *key, at: arg1 } }
  Firebase.JWT.Key:
    call: { check: { <<: *key, at: arg0 } }
