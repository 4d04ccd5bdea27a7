library: Go
language: go
advice:
  regex_injection: Pass input through `regexp.QuoteMeta`.
types:
  fmt:
    methods:
      Sprintf: { operation: { name: format, of: arg0, with: arg1+ } }
      Errorf: { operation: { name: format, of: arg0, with: arg1+ }, truthy: true }
      Sprint, Sprintln: { operation: { name: concat, of: arg0, with: arg1+ } }
      Fprint, Fprintf, Fprintln:
        flows: arg1+ ~> arg0
        unless: { at: arg0, type: net/http.ResponseWriter }
      Sscan, Fscan, Fscanln: { flows: arg0 ~> arg1+ }
      Sscanf, Fscanf: { flows: arg0 ~> arg2+ }
      Print, Printf, Println: { flows: [] }
  strings, bytes:
    methods:
      Contains, ContainsAny, ContainsRune: { guard: { test: contains, of: arg0, with: arg1 } }
      Index, IndexAny, IndexByte, IndexRune, LastIndex:
        { guard: { test: contains, of: arg0, with: arg1, passes: index } }
      HasPrefix: { guard: { test: prefix, of: arg0, with: arg1 } }
      EqualFold, Equal: { guard: { test: equals, of: arg0, with: arg1 } }
      HasSuffix: { guard: { test: suffix, of: arg0, with: arg1 } }
      Count, Compare: { flows: [] }
      ToLower: { operation: { name: lower, of: arg0 } }
      ToUpper: { operation: { name: upper, of: arg0 } }
      TrimSpace: { operation: { name: trim, of: arg0 } }
      Clone: { flows: arg0 -> return }
      Trim, TrimLeft, TrimRight, TrimPrefix, TrimSuffix, Repeat, Title, ToValidUTF8: { flows: arg0 ~> return }
      ReplaceAll: { operation: { name: replace_all, of: arg0, with: [arg1, arg2] } }
      Replace:
        - { operation: { name: replace_all, of: arg0, with: [arg1, arg2] }, when: { at: arg3, below: 0 } }
        - { operation: { name: replace_first, of: arg0, with: [arg1, arg2] }, unless: { at: arg3, below: 0 } }
      Split, SplitN, SplitAfter, SplitAfterN, SplitSeq, Fields, FieldsFunc, FieldsSeq, Lines:
        flows: arg0 ~> return[]
        tags: partial
      Cut, CutPrefix, CutSuffix: { flows: arg0 ~> return, tags: partial }
      Join: { flows: args ~> return }
      Map: { flows: arg1 ~> return }
      NewReader: { flows: arg0 ~> return }
  bytes.NewBuffer, bytes.NewBufferString:
    call: { returns: bytes.Buffer, flows: arg0 ~> return }
  strings.Builder, bytes.Buffer:
    methods:
      Write, WriteString, WriteByte, WriteRune: { operation: { name: append, with: arg0 } }
      ReadFrom: { flows: arg0 ~> this }
      WriteTo, Read: { flows: this ~> arg0 }
      String, Bytes: { operation: { name: concat } }
      Reset: { operation: { name: clear } }
      Len, Grow: { flows: [] }
  strconv:
    methods:
      # A nil error says that the text was a number.
      Atoi, ParseInt, ParseUint, ParseFloat, ParseBool:
        flows: arg0 ~> return
        clears: all
        guard: { test: valid, of: arg0, clears: all, passes: falsy }
      Itoa, FormatInt, FormatUint, FormatFloat, FormatBool: { clears: all }
  # Go's patterns run in linear time, so one built from input cannot stall the process.
  regexp:
    methods:
      Compile, MustCompile, CompilePOSIX, MustCompilePOSIX:
        returns: regexp.Regexp
        operation: { name: regex, of: arg0 }
      Match, MatchString: { guard: { test: regex, of: arg1, with: arg0 } }
      QuoteMeta: { encodes: regex_injection }
  regexp.Regexp:
    methods:
      Match, MatchString: { guard: { test: regex, of: arg0, with: this } }
      ReplaceAll, ReplaceAllString, ReplaceAllLiteral, ReplaceAllLiteralString:
        operation: { name: replace_regex, of: arg0, with: [this, arg1] }
      Find, FindString, FindAllString, FindSubmatch, FindStringSubmatch, FindAllStringSubmatch, Split:
        flows: arg0 ~> return
        tags: partial
  github.com/dlclark/regexp2:
    methods:
      Compile, MustCompile: { sink: { kind: regex_injection, at: arg0 } }
  html:
    methods:
      EscapeString: { sanitises: { escapes: '<>"''' } }
      UnescapeString: { decodes: xss }
  github.com/microcosm-cc/bluemonday:
    methods:
      NewPolicy, UGCPolicy: { returns: github.com/microcosm-cc/bluemonday.Policy }
      StrictPolicy, StripTagsPolicy: { returns: github.com/microcosm-cc/bluemonday.TextPolicy }
  github.com/microcosm-cc/bluemonday.TextPolicy:
    extends: github.com/microcosm-cc/bluemonday.Policy
    methods:
      Sanitize, SanitizeBytes, SanitizeReader: { sanitises: { escapes: '<>"''' } }
  github.com/microcosm-cc/bluemonday.Policy:
    methods:
      Sanitize, SanitizeBytes, SanitizeReader: { sanitises: { markup: true, escapes: "'" } }
      "*": { returns: this }
