library: re
language: python
advice:
  regex_injection: Pass input through `re.escape` before it enters a pattern, and remove repeats that contain other repeats.
types:
  re, regex:
    methods:
      compile:
        returns: re.Pattern
        operation: { name: regex, of: arg0|pattern= }
        sink: &pattern { kind: regex_injection, at: arg0|pattern=, depth: own }
      escape: { flows: arg0 ~> return, clears: regex_injection }
      # `match` anchors the start itself.
      match:
        guard: { test: whole_regex, of: arg1|string=, with: arg0 }
        when: { at: arg0, matches: &anchored_end '^([^|(]|\([^()]*\))*(?<!\\)(\$|\\Z)$' }
      match, search:
        - {
            guard: { test: regex, of: arg1|string=, with: arg0 },
            flows: arg1|string= ~> return,
            returns: re.Match,
            sink: *pattern,
          }
        - &slow
          sink: { kind: regex_injection, at: arg1|string=, depth: own, exported: true, slow: { at: arg0|pattern= } }
          when:
            at: arg0|pattern=
            matches: &repeated_group '\)[+*{]'
      fullmatch:
        - {
            guard: { test: whole_regex, of: arg1|string=, with: arg0 },
            flows: arg1|string= ~> return,
            returns: re.Match,
            sink: *pattern,
          }
        - sink:
            {
              kind: regex_injection,
              at: arg1|string=,
              depth: own,
              exported: true,
              slow: { at: arg0|pattern=, whole: true },
            }
          when: { at: arg0|pattern=, matches: *repeated_group }
      findall, finditer, split:
        - { flows: arg1|string= ~> return, tags: partial, sink: *pattern }
        - *slow
      sub, subn:
        - { operation: { name: replace_regex, of: arg2|string=, with: [arg0, arg1] }, sink: *pattern }
        - {
            sink: { kind: regex_injection, at: arg2|string=, depth: own, exported: true, slow: { at: arg0|pattern= } },
            when: { at: arg0|pattern=, matches: *repeated_group },
          }
  re.Pattern:
    methods:
      match: { guard: { test: whole_regex, of: arg0, with: this }, when: { at: this, matches: *anchored_end } }
      match, search:
        - { guard: { test: regex, of: arg0, with: this }, flows: arg0 ~> return, returns: re.Match }
        - &slow_compiled
          sink: { kind: regex_injection, at: arg0|string=, depth: own, exported: true, slow: { at: this } }
          when: { at: this, matches: *repeated_group }
      fullmatch:
        [
          { guard: { test: whole_regex, of: arg0, with: this }, flows: arg0 ~> return, returns: re.Match },
          {
            sink:
              { kind: regex_injection, at: arg0|string=, depth: own, exported: true, slow: { at: this, whole: true } },
            when: { at: this, matches: *repeated_group },
          },
        ]
      findall, finditer, split: [{ flows: arg0 ~> return, tags: partial }, *slow_compiled]
      sub, subn:
        - { operation: { name: replace_regex, of: arg1|string=, with: [this, arg0] } }
        - {
            sink: { kind: regex_injection, at: arg1|string=, depth: own, exported: true, slow: { at: this } },
            when: { at: this, matches: *repeated_group },
          }
  re.Match:
    methods:
      group, groups, groupdict: { flows: this ~> return, tags: partial }
      start, end, span: { flows: [] }
