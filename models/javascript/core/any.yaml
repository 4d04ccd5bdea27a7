library: JavaScript
language: javascript
types:
  any:
    properties:
      # Not `size`, which is as often the name of a parameter.
      length, byteLength: { operation: { name: length }, clears: all }
    methods:
      # Strings
      toString, toLocaleString, toJSON, normalize, toWellFormed: { flows: this ~> return, encodes: structure }
      valueOf: { flows: this -> return }
      trim, trimStart, trimEnd, trimLeft, trimRight: { operation: { name: trim }, encodes: structure }
      toLowerCase, toLocaleLowerCase: { operation: { name: lower }, encodes: structure }
      toUpperCase, toLocaleUpperCase: { operation: { name: upper }, encodes: structure }
      charAt: { operation: { name: char_at, with: arg0 } }
      substring: { operation: { name: substring, with: [arg0, arg1] }, encodes: structure }
      substr, repeat: { flows: this ~> return, encodes: structure }
      padStart, padEnd: { flows: [this ~> return, arg1 ~> return], encodes: structure }
      replace: { operation: { name: replace_first, with: [arg0, arg1] } }
      replaceAll: { operation: { name: replace_all, with: [arg0, arg1] } }
      replace, replaceAll:
        - { flows: [this ~> arg1(0)|arg1(1), arg1() ~> return], encodes: structure }
        # The usual way to escape a pattern puts a backslash before each special character.
        - when: [{ at: arg0, matches: '\[.*\*' }, { at: arg1, matches: '^\\\$[&1]$' }]
          encodes: regex_injection
        # `/^(\.\.[/\\])+/` takes every step up from the start of a normalised path.
        - when: { at: arg0, matches: '^\^\((\?:)?\\\.\\\..*\)\+$' }
          encodes: path_traversal
      split:
        - { flows: "this ~> return[]", encodes: structure, tags: partial }
        - { when: [{ arguments: 1 }, { at: arg0, matches: '^([/.]|\\/|\[[\\/]*/[\\/]*\]\+?)$' }], tags: segment }
        - { when: [{ arguments: 1 }, { at: arg0, is: sep }], tags: segment }
      match, matchAll:
        { flows: "this ~> return[]", guard: { test: regex, of: this, with: arg0 }, encodes: structure, tags: partial }
      test: { guard: { test: regex, of: arg0, with: this } }
      exec: { flows: "arg0 ~> return[]", guard: { test: regex, of: arg0, with: this }, encodes: structure }
      test, exec:
        when:
          at: this
          matches: &repeated_group '\)[+*{]'
        sink: { kind: regex_injection, at: arg0, depth: own, exported: true, slow: { at: this } }
      match, matchAll, replace, replaceAll, search, split:
        when: { at: arg0, matches: *repeated_group }
        sink: { kind: regex_injection, at: this, depth: own, exported: true, slow: { at: arg0 } }
      startsWith: { guard: { test: prefix, of: this, with: arg0 } }
      endsWith: { guard: { test: suffix, of: this, with: arg0 } }
      search, localeCompare, charCodeAt, codePointAt, toFixed, toPrecision: { flows: [] }
      getTime, toISOString, toUTCString, toDateString, toLocaleDateString, toLocaleTimeString: { flows: [] }

      # Strings and collections
      includes:
        guard: [{ test: member, of: arg0, with: this }, { test: contains, of: this, with: arg0 }]
      indexOf, lastIndexOf:
        guard:
          - { test: member, of: arg0, with: this, passes: index }
          - { test: contains, of: this, with: arg0, passes: index }
      has, hasOwnProperty: { guard: { test: member, of: arg0, with: this } }
      slice, subarray: { flows: [this ~> return, "this[] -> return[]"] }
      concat: { flows: [this ~> return, args ~> return, "this[] -> return[]", "args[] -> return[]"] }
      at: { flows: "this[arg0] -> return" }

      # Lists
      push: { flows: "args -> this[+]" }
      unshift, fill: { operation: { name: reorder }, flows: ["args -> this[]", this -> return] }
      pop: { operation: { name: take_last }, flows: [] }
      shift: { operation: { name: take_first }, flows: [] }
      splice: { operation: { name: reorder }, flows: ["this[] -> return[]", "arg2+ -> this[]"] }
      toSpliced, with: { flows: ["this[] -> return[]", "arg1+ -> return[]"] }
      sort, reverse, copyWithin: { operation: { name: reorder }, flows: [this -> return, "this[] -> arg0(0)|arg0(1)"] }
      toSorted, toReversed, union, intersection, difference: { flows: "this[] -> return[]" }
      join: { flows: ["this[] ~> return", arg0 ~> return], encodes: structure }
      flat: { flows: ["this[] -> return[]", "this[][] -> return[]"] }
      forEach: { flows: ["this[] -> arg0(0)", "this[keys] -> arg0(1)", this -> arg0(2), arg1 -> arg0(this)] }
      map: { flows: ["this[] -> arg0(0)", this -> arg0(2), "arg0() -> return[]"] }
      flatMap: { flows: ["this[] -> arg0(0)", "arg0() -> return[]", "arg0()[] -> return[]"] }
      filter: { flows: ["this[] -> arg0(0)", "arg0(accepted) -> return[]"] }
      every: { guard: { test: every, of: arg0() } }
      find, findLast: { flows: ["this[] -> arg0(0)", "this[] -> return"] }
      some, every, findIndex, findLastIndex: { flows: "this[] -> arg0(0)" }
      reduce, reduceRight:
        - flows: ["this[] -> arg0(1)", arg1 -> arg0(0)|return, arg0() -> arg0(0)|return]
        - { when: { arguments: 1 }, flows: "this[] -> arg0(0)|return" }

      # Maps, sets, iterators and streams
      get: { flows: "this[arg0] -> return" }
      getAll: { flows: "this[arg0] -> return[]" }
      set: { flows: ["arg1 -> this[arg0]", this -> return] }
      add: { flows: ["arg0 -> this[]", this -> return] }
      delete: { operation: { name: take_at, with: arg0 } }
      clear: { operation: { name: clear } }
      keys: { flows: "this[keys] -> return[]" }
      values, toArray: { flows: "this[] -> return[]" }
      entries: { flows: ["this[keys] -> return[][0]", "this[] -> return[][1]"] }
      next: { flows: "this[] -> return.value" }
      "[Symbol.asyncIterator]": { flows: this -> return }
      pipe: { flows: [this ~> arg0, arg0 -> return, this ~> return] }
      deref: { flows: this -> return }

      # Promises and functions
      then: { flows: [this -> arg0(0), arg0() -> return, arg1() -> return] }
      catch: { flows: [this -> return, arg0() -> return] }
      finally: { flows: this -> return }
      call: { flows: [arg0 -> this(this), arg1 -> this(0), arg2 -> this(1), arg3 -> this(2), this() -> return] }
      apply: { flows: [arg0 -> this(this), "arg1[] -> this(0)|this(1)|this(2)", this() -> return] }
      bind: { flows: [arg0 -> this(this), this -> return] }
