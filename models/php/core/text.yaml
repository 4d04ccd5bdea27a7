library: PHP
language: php
types:
  php:
    methods:
      intval, floatval, doubleval, boolval, abs, ceil, floor, round, intdiv, fmod, pow, sqrt, number_format, count, sizeof, array_sum, ord, hexdec, bindec, octdec, dechex, decbin, base_convert, ip2long, long2ip, crc32, md5, sha1, hash, hash_hmac, hash_pbkdf2, password_hash, crypt, strtotime, mktime, rand, mt_rand, random_int, str_word_count, substr_count, levenshtein, soundex, metaphone, gettype, get_class, version_compare, range:
        clears: all
      strlen, mb_strlen: { operation: { name: length, of: arg0 }, clears: all }
      is_numeric, is_int, is_integer, is_long, is_float, is_double, is_bool, ctype_digit, ctype_alpha, ctype_alnum, ctype_xdigit, ctype_lower, ctype_upper:
        guard: { test: valid, of: arg0, clears: all }
      is_scalar: { guard: { test: valid, of: arg0, clears: structure } }
      # Escaping helpers return what is neither an array nor a string as it is.
      is_string:
        { guard: [{ test: valid, of: arg0, clears: structure }, { test: valid, of: arg0, clears: xss, passes: falsy }] }
      is_array, is_object, is_null, is_callable, function_exists, method_exists, class_exists, defined, password_verify, strncmp, strncasecmp, strrpos:
        flows: []
      strcmp, strcasecmp: { guard: { test: equals, of: arg0, with: arg1, passes: falsy } }
      hash_equals: { guard: { test: equals, of: arg1, with: arg0 } }
      str_contains: { guard: { test: contains, of: arg0, with: arg1 } }
      strpos, stripos, mb_strpos: { guard: { test: contains, of: arg0, with: arg1, passes: index } }
      str_starts_with: { guard: { test: prefix, of: arg0, with: arg1 } }
      str_ends_with: { guard: { test: suffix, of: arg0, with: arg1 } }
      strtolower, mb_strtolower: { operation: { name: lower, of: arg0 } }
      strtoupper, mb_strtoupper: { operation: { name: upper, of: arg0 } }
      trim: { operation: { name: trim, of: arg0 } }
      strval: { operation: { name: concat, of: arg0 } }
      ltrim, rtrim, chop, ucfirst, lcfirst, ucwords, nl2br, wordwrap, strrev, str_repeat, str_pad, mb_convert_encoding, utf8_encode, utf8_decode, gettext, _:
        flows: arg0 ~> return
      iconv: { flows: arg2 ~> return }
      substr, mb_substr, strstr, stristr, strrchr, strtok: { flows: arg0 ~> return, tags: partial }
      sprintf: { operation: { name: format, of: arg0, with: arg1+ } }
      vsprintf: { operation: { name: format, of: arg0, with: "arg1[]" } }
      str_replace, str_ireplace: { operation: { name: replace_all, of: arg2, with: [arg0, arg1] } }
      explode, preg_split, mb_split: { flows: "arg1 ~> return[]", tags: partial }
      str_split, mb_str_split, str_getcsv: { flows: "arg0 ~> return[]", tags: partial }
      sscanf: { flows: "arg0 ~> return[]", tags: partial }
      <pattern>: { operation: { name: delimited_regex, of: arg0 } }
      preg_match:
        - { guard: { test: regex, of: arg1, with: arg0 }, flows: "arg1 ~> arg2[]", tags: partial }
        - &pattern { sink: { kind: regex_injection, at: arg0, confidence: Medium } }
        # PCRE gives up at its backtrack limit, so the cost is bounded, but the match then fails as if it were false.
        - &slow
          sink: { kind: regex_injection, at: arg1, depth: own, severity: Low }
          when:
            at: arg0
            matches: &nested_repeat '(?<!\\)\((\?:)?(\\.|\[[^\]]*\]|\([^()]*\)|[^\\()\[\]|])[+*]((\\.|\[[^\]]*\]|[^\\()\[\]|])[?*])*\)([+*](?!\+)|\{\d+,\})|(?<!\\)\((\?:)?(\.|\\w|\[[^\]^]*\\w[^\]]*\])[+*](\\[wd]|\[(0-9|a-z)+\])\)[+*](?!\+)'
      preg_match_all: [{ flows: "arg1 ~> arg2[]", tags: partial }, *pattern, *slow]
      preg_replace:
        - { operation: { name: replace_regex, of: arg2, with: [arg0, arg1] } }
        - *pattern
        - &slow_subject
          sink: { kind: regex_injection, at: arg2, severity: Low }
          when: { at: arg0, matches: *nested_repeat }
      preg_replace_callback: [{ flows: ["arg2 ~> arg1(0)", "arg2|arg1() ~> return"] }, *pattern, *slow_subject]
      preg_split, preg_grep: [*pattern, *slow]
      preg_grep: { flows: "arg1 ~> return[]" }
      preg_quote: { flows: arg0 ~> return, encodes: regex_injection }
      htmlspecialchars, htmlentities:
        - { flows: arg0 ~> return, encodes: [xss, xxe, structure], tags: html_escaped }
        # Both quotes are escaped by default since PHP 8.1.
        - { tags: [no_double_quote, no_single_quote], unless: { at: arg1|flags=, matches: ^ENT_ } }
        - { tags: no_double_quote, when: { at: arg1|flags=, is: [ENT_QUOTES, ENT_COMPAT] } }
        - { tags: no_single_quote, when: { at: arg1|flags=, is: ENT_QUOTES } }
        - { tags: sql_escaped, encodes: xpath_injection, when: { at: arg1, is: ENT_QUOTES } }
      htmlspecialchars_decode, html_entity_decode:
        { flows: arg0 ~> return, decodes: [xss, xxe, xpath_injection, sql_injection] }
      strip_tags: { flows: arg0 ~> return, encodes: xss, tags: html_escaped, when: { arguments: 1 } }
      addslashes: { flows: arg0 ~> return, tags: [sql_escaped, slashed] }
      addcslashes:
        - { flows: arg0 ~> return }
        - { sanitises: { slashes: "'" }, when: &quote { at: arg1, matches: "'" } }
        - { tags: [sql_escaped, slashed], when: [*quote, { at: arg1, matches: '\\' }] }
      stripslashes, stripcslashes: { flows: arg0 ~> return, decodes: sql_injection }
      urlencode, rawurlencode, http_build_query, base64_encode, bin2hex:
        { flows: arg0 ~> return, encodes: all, clears: xss }
      urldecode, rawurldecode: { flows: arg0 ~> return, decodes: all }
      base64_decode, hex2bin: { flows: arg0 ~> return, decodes: all, tags: unpacked }
      # `/` is escaped, so the text cannot close a script.
      json_encode:
        - { flows: arg0 ~> return, encodes: structure, tags: json }
        - { sanitises: { escapes: <> }, when: { at: arg1, is: JSON_HEX_TAG } }
        - { tags: no_single_quote, when: { at: arg1, is: JSON_HEX_APOS } }
      json_decode: { flows: arg0 ~> return, decodes: [xss, structure] }
      serialize: { flows: arg0 ~> return, encodes: [unsafe_deserialization, structure] }
      parse_str, mb_parse_str: { flows: "arg0 ~> arg1[]" }
      parse_url:
        - { flows: arg0 ~> return, tags: host, when: { at: arg1, is: PHP_URL_HOST } }
        - { flows: arg0 ~> return, returns: php.Url, unless: { at: arg1, is: PHP_URL_HOST } }
  php.Url:
    properties:
      host: { tags: host }
  HTMLPurifier:
    methods:
      purify, purifyArray: { sanitises: { markup: true } }
  Laminas.Escaper.Escaper, Zend.Escaper.Escaper:
    methods:
      escapeHtml: { encodes: xss, tags: [html_escaped, no_single_quote, no_double_quote] }
      escapeHtmlAttr, escapeJs, escapeCss, escapeUrl: { clears: xss }
