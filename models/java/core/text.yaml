library: Java strings and numbers
language: java
advice:
  regex_injection: Wrap input in `Pattern.quote` before it enters a pattern, and make nested repeats possessive.
types:
  java.lang.boolean, java.lang.short, java.lang.int, java.lang.long, java.lang.float, java.lang.double:
    scalar: true
  # Text is often copied one char or byte at a time.
  java.lang.char, java.lang.byte, java.lang.Character, java.lang.Byte, java.lang.CharSequence, java.lang.Object:
    data: true
  ? java.lang.Boolean, java.lang.Short, java.lang.Integer, java.lang.Long, java.lang.Float, java.lang.Double,
    java.lang.Number, java.math.BigDecimal, java.math.BigInteger, java.util.UUID, java.util.Date, java.sql.Date,
    java.sql.Timestamp, java.time.Instant, java.time.Duration, java.time.LocalDate, java.time.LocalTime,
    java.time.LocalDateTime, java.time.OffsetDateTime, java.time.ZonedDateTime, java.time.YearMonth, java.time.Year,
    java.time.ZoneId
  : scalar: true
    call: &no-text { clears: all }
    methods:
      "*": *no-text
      parseInt, parseLong, parseDouble, parseFloat, parseShort, fromString:
        clears: all
        guard: { test: valid, of: arg0, clears: all, passes: returns }
        # The error quotes the text.
        flows: [arg0 ~> return, arg0 ~> thrown]
  java.lang.Math, java.text.NumberFormat, java.text.DecimalFormat, java.security.MessageDigest, javax.crypto.Mac:
    methods:
      "*": *no-text
      getInstance: { returns: java.security.MessageDigest, flows: [] }
  java.text.DateFormat, java.text.SimpleDateFormat, java.time.format.DateTimeFormatter:
    methods:
      parse, format: *no-text
  java.lang.Character:
    methods:
      isLetter, isDigit, isLetterOrDigit, isAlphabetic: { guard: { test: valid, of: arg0, clears: all } }
  java.lang.Enum:
    methods:
      valueOf: *no-text
  java.lang.System:
    methods:
      exit: { exits: true }
      getProperty, getenv: { returns: java.lang.String, flows: arg1 -> return }
      arraycopy: { flows: "arg0[] -> arg2[]" }
  java.lang.Throwable, java.lang.Exception, java.lang.RuntimeException:
    call: { flows: args ~> this|return }

  java.lang.String:
    data: true
    call: { flows: arg0 ~> return }
    methods:
      valueOf, copyValueOf: { operation: { name: concat, of: arg0 } }
      format:
        - operation: { name: format, of: arg0, with: arg1+ }
          unless: &localised { at: arg0, type: java.util.Locale }
        - operation: { name: format, of: arg1, with: arg2+ }
          when: *localised
      join: { flows: args ~> return }
      split:
        sink: { kind: regex_injection, at: arg0, depth: own }
        flows: this ~> return
        tags: partial
      matches:
        - sink: { kind: regex_injection, at: arg0, depth: own }
          guard: { test: whole_regex, of: this, with: arg0 }
        - sink: { kind: regex_injection, at: this, confidence: Medium, slow: { at: arg0, whole: true } }
          when:
            at: arg0
            matches: &repeated_group '\)[+*{]'
      replaceAll:
        sink: { kind: regex_injection, at: arg0, depth: own }
        operation: { name: replace_regex, with: [arg0, arg1] }
      contains: { guard: { test: contains, of: this, with: arg0 } }
  java.util.Locale:
    properties:
      "*": { returns: java.util.Locale }
    methods:
      getDefault, forLanguageTag, of: { returns: java.util.Locale, clears: all }
      toLanguageTag, getLanguage, getCountry: *no-text
  java.lang.StringBuilder, java.lang.StringBuffer, java.io.StringWriter:
    call: { operation: { name: concat, of: "''", with: arg0 } }
    methods:
      append, write: { returns: this, operation: { name: append, with: arg0 } }
      insert, replace, setCharAt: { returns: this, flows: [last ~> this, this -> return] }
      reverse, delete, deleteCharAt: { returns: this, flows: this -> return }
      setLength: { operation: { name: clear }, when: { at: arg0, is: 0 } }
  java.util.StringJoiner:
    call: { flows: args ~> return }
    methods:
      add, merge: { returns: this, flows: [arg0 ~> this, this -> return] }
  java.text.MessageFormat:
    methods:
      format: { flows: this|args ~> return }
  java.util.Objects:
    methods:
      requireNonNull: { flows: arg0 -> return }
      requireNonNullElse, toString: { flows: args -> return }
      requireNonNullElseGet: { flows: arg0|arg1() -> return }
      equals: { guard: [{ test: equals, of: arg0, with: arg1 }, { test: equals, of: arg1, with: arg0 }] }
      isNull, nonNull, hash, hashCode: { flows: [] }

  java.util.regex.Pattern:
    methods:
      compile:
        returns: java.util.regex.Pattern
        sink: { kind: regex_injection, at: arg0, depth: own }
        operation: { name: regex, of: arg0 }
      quote: { clears: regex_injection }
      matches:
        - sink: { kind: regex_injection, at: arg0, depth: own }
          guard: { test: whole_regex, of: arg1, with: arg0 }
        - {
            sink: { kind: regex_injection, at: arg1, confidence: Medium, slow: { at: arg0, whole: true } },
            when: { at: arg0, matches: *repeated_group },
          }
      matcher:
        - { returns: java.util.regex.Matcher, flows: [arg0 -> return.input, this -> return.pattern] }
        - {
            sink: { kind: regex_injection, at: arg0, confidence: Medium, slow: { at: this, whole: true } },
            when: { at: this, matches: *repeated_group },
          }
      split, splitAsStream: { flows: arg0 ~> return, tags: partial }
  java.util.regex.Matcher:
    methods:
      matches: { guard: { test: whole_regex, of: this.input, with: this.pattern } }
      find, lookingAt: { guard: { test: regex, of: this.input, with: this.pattern } }
      group: { flows: this.input ~> return, tags: partial }
      replaceAll: { operation: { name: replace_regex, of: this.input, with: [this.pattern, arg0] } }
      appendReplacement, appendTail: { flows: this.input|arg1 ~> arg0 }

  java.net.URLEncoder:
    methods:
      encode: { encodes: all, flows: arg0 ~> return }
  java.net.URLDecoder:
    methods:
      decode: { decodes: all, flows: arg0 ~> return }
  java.util.Base64:
    methods:
      getEncoder, getUrlEncoder, getMimeEncoder: { returns: java.util.Base64.Encoder }
      getDecoder, getUrlDecoder, getMimeDecoder: { returns: java.util.Base64.Decoder }
  java.util.Base64.Encoder:
    methods:
      withoutPadding: { returns: this }
      encode, encodeToString: { encodes: all }
  java.util.Base64.Decoder:
    methods:
      decode, wrap: { decodes: all, tags: unpacked }
  java.util.HexFormat, javax.xml.bind.DatatypeConverter:
    methods:
      of: { returns: java.util.HexFormat }
      formatHex, printHexBinary, printBase64Binary: { encodes: all }
      parseHex, parseHexBinary, parseBase64Binary: { decodes: all, tags: unpacked }

  any:
    methods:
      toString, intern: { operation: { name: concat }, when: &no-arguments { arguments: 0 } }
      concat: { operation: { name: concat, with: args } }
      formatted: { operation: { name: format, with: args } }
      replace: { operation: { name: replace_all, with: [arg0, arg1] }, when: { arguments: 2 } }
      replaceAll: { operation: { name: replace_regex, with: [arg0, arg1] }, when: { arguments: 2 } }
      replaceFirst: { flows: this|arg1 ~> return }
      charAt: { operation: { name: char_at, with: arg0 } }
      substring, subSequence: { operation: { name: substring, with: args }, tags: partial }
      length: { operation: { name: length }, clears: all }
      toLowerCase: { operation: { name: lower } }
      toUpperCase: { operation: { name: upper } }
      trim, strip: { operation: { name: trim }, when: *no-arguments }
      getBytes, toCharArray, repeat, lines: { flows: this ~> return }
      getChars: { flows: this ~> arg2 }
      split: { flows: this ~> return, tags: partial }
      equals, equalsIgnoreCase, contentEquals:
        guard: [{ test: equals, of: this, with: arg0 }, { test: equals, of: arg0, with: this }]
      startsWith: { guard: { test: prefix, of: this, with: arg0 } }
      matches: { guard: { test: whole_regex, of: this, with: arg0 } }
      contains: { guard: [{ test: contains, of: this, with: arg0 }, { test: member, of: arg0, with: this }] }
      indexOf: { guard: { test: contains, of: this, with: arg0, passes: index } }
      endsWith: { guard: { test: suffix, of: this, with: arg0 } }
      ? isEmpty, isBlank, isPresent, size, hashCode, compareTo, lastIndexOf, hasNext, hasMoreElements,
        hasMoreTokens, getClass, ordinal, close
      : flows: []
      intValue, longValue, doubleValue, booleanValue, asInt, asLong, asDouble, asBoolean: *no-text
      getInt, getLong, getDouble, getBoolean, getInteger, getAsInt, getAsLong, getAsBoolean, nextInt: *no-text
    properties:
      length: { operation: { name: length }, clears: all }
  # The front end calls this for Bean Validation's annotations.
  java.lang.<constraints>:
    methods:
      pattern: { guard: { test: whole_regex, of: arg0, with: arg1, passes: returns } }
      doubtfulPattern: { guard: { test: whole_regex, of: arg0, passes: returns } }
