library: JavaScript
language: javascript
advice:
  code_injection: Use `JSON.parse` or `Number` for data, and look functions up in a fixed table.
  regex_injection: Escape the input first, as `RegExp.escape` does, or search with `includes`.
  prototype_pollution: Refuse the keys `__proto__`, `constructor` and `prototype`, or keep the data in a `Map`.
types:
  eval, execScript:
    call: { sink: { kind: code_injection, at: arg0, depth: own } }
  Function:
    call: { sink: { kind: code_injection, at: args, depth: own } }
  setTimeout, setInterval:
    call:
      sink: { kind: code_injection, at: arg0, depth: own, confidence: Medium }
      flows: [arg2 -> arg0(0), arg3 -> arg0(1)]
  setImmediate:
    call: { flows: [arg1 -> arg0(0), arg2 -> arg0(1)] }
  RegExp:
    call:
      operation: { name: regex, of: arg0 }
      sink: { kind: regex_injection, at: arg0, depth: own }
    methods:
      escape: { clears: regex_injection }

  # These read a number from the start of a text, so a check on it says nothing of the rest.
  parseInt, parseFloat:
    call: &leading { clears: all, tags: partial }
  Boolean, BigInt, Symbol:
    call: { clears: all }
  Number:
    call: { clears: all }
    methods:
      parseInt, parseFloat: *leading
      isInteger, isSafeInteger, isFinite: { guard: { test: valid, of: arg0, clears: all } }
      isNaN: { flows: [] }
  isNaN:
    call: { guard: { test: valid, of: arg0, clears: all, passes: falsy } }
  isFinite:
    call: { guard: { test: valid, of: arg0, clears: all } }
  Math, Date:
    call: { clears: all }
    methods:
      "*": { clears: all }
  String:
    call: { flows: arg0 ~> return, encodes: structure }
    methods:
      raw: { flows: args ~> return, encodes: structure }
  JSON:
    methods:
      parse: { flows: arg0 ~> return, decodes: [structure, code_injection] }
      stringify:
        {
          returns: JSON.Text,
          flows: arg0 ~> return,
          encodes: [structure, code_injection, header_injection],
          tags: quoted,
        }
  # It leaves `'` and brackets, which are enough to leave a script's string.
  encodeURIComponent:
    call:
      sanitises: { escapes: '<>"=:`' }
      encodes:
        [ssrf, open_redirect, header_injection, path_traversal, command_injection, template_injection, xxe, structure]
  escape:
    call: { sanitises: { keeps: '\w@*+./%-' }, encodes: structure }
  encodeURI:
    call: { sanitises: { escapes: '<>"`' }, encodes: [header_injection, template_injection, structure] }
  decodeURIComponent, decodeURI, unescape:
    call:
      decodes: [xss, ssrf, open_redirect, header_injection, path_traversal, command_injection, template_injection, xxe]
  btoa:
    call: { encodes: all }
  atob:
    call: { decodes: all, tags: unpacked }
  structuredClone:
    call: { flows: "arg0 -> return[...]" }

  URL, url.URL:
    extends: url.Parts
    call:
      - { returns: URL, flows: [arg0 -> return, arg1 -> return] }
      - { when: { at: arg0, type: http.RequestUrl }, returns: http.ParsedRequestUrl }
    properties:
      searchParams: { returns: URLSearchParams, flows: this ~> return }
    methods:
      parse: { returns: URL, flows: [arg0 -> return, arg1 -> return] }
      toString, toJSON: { flows: this -> return }
      createObjectURL, canParse: { flows: [] }
  url.Parts:
    properties:
      host, hostname, origin: { flows: this ~> return, tags: host }
      protocol, port: { flows: [] }
      href: { flows: this -> return }
      pathname, path, search, hash: { flows: this ~> return, tags: partial, encodes: structure }
  URLSearchParams, url.URLSearchParams:
    call:
      {
        returns: URLSearchParams,
        flows: arg0 ~> return,
        encodes:
          &percent [
            xss,
            ssrf,
            open_redirect,
            header_injection,
            path_traversal,
            command_injection,
            template_injection,
            xxe,
            structure,
          ],
      }
    methods:
      get, getAll, values, entries, keys:
        flows: "this[arg0]|this ~> return"
        decodes:
          [xss, ssrf, open_redirect, header_injection, path_traversal, command_injection, template_injection, xxe]
        encodes: structure
        tags: partial
      forEach:
        flows: this ~> arg0(0)|arg0(1)
        decodes:
          [xss, ssrf, open_redirect, header_injection, path_traversal, command_injection, template_injection, xxe]
        tags: partial
      set, append: { flows: [] }
      toString: { flows: this ~> return, encodes: *percent }

  Object:
    call: { flows: arg0 -> return }
    methods:
      assign: { flows: ["arg1+ -> arg0[...]", arg0 -> return] }
      create: { flows: "arg0 -> return[...]" }
      freeze, seal, preventExtensions: { flows: arg0 -> return }
      setPrototypeOf: { flows: ["arg1 -> arg0[...]", arg0 -> return] }
      defineProperty: { flows: ["arg2.value -> arg0[arg1]", "arg2.get() -> arg0[arg1]", arg0 -> return] }
      keys, getOwnPropertyNames: { flows: "arg0[keys] -> return[]" }
      values: { flows: "arg0[] -> return[]" }
      entries: { flows: ["arg0[keys] -> return[][0]", "arg0[] -> return[][1]"] }
      fromEntries: { flows: "arg0[][1] -> return[]" }
      hasOwn: { guard: { test: member, of: arg1, with: arg0 } }
      is: { guard: { test: equals, of: arg0, with: arg1 } }
  Reflect:
    methods:
      get: { flows: "arg0[arg1] -> return" }
      set: { flows: "arg2 -> arg0[arg1]" }
      has: { guard: { test: member, of: arg1, with: arg0 } }
      ownKeys: { flows: "arg0[keys] -> return[]" }
      deleteProperty: { operation: { name: take_at, of: arg0, with: arg1 } }
      apply: { flows: [arg1 -> arg0(this), "arg2[] -> arg0(0)|arg0(1)|arg0(2)", arg0() -> return] }
  Proxy:
    call: { flows: [arg0 -> return, arg0 -> arg1.get(0)] }
  WeakRef:
    call: { flows: arg0 -> return }
  Array:
    call: { flows: "args -> return[+]" }
    methods:
      of: { flows: "args -> return[+]" }
      from:
        - { when: { arguments: 1 }, flows: "arg0[] -> return[]" }
        - { when: { arguments: 2 }, flows: ["arg0[] -> arg1(0)", "arg1() -> return[]"] }
      isArray: { flows: [] }
  Set, Map, Blob, File:
    properties:
      size: { operation: { name: length }, clears: all }
  Set, WeakSet:
    call: { flows: "arg0 -> return[...]" }
  Map, WeakMap:
    call: { flows: "arg0[][1] -> return[]" }
  Error, TypeError, RangeError, SyntaxError, AggregateError:
    call: { flows: [arg0 -> return.message, arg0 ~> return.stack, arg1.cause -> return.cause] }
  Promise, bluebird:
    transparent: true
    call: { flows: [temp -> arg0(0), "temp[passed] -> return"] }
    methods:
      resolve: { flows: arg0 -> return }
      reject: { flows: [] }
      all: { flows: arg0 -> return }
      allSettled: { flows: "arg0[] -> return[].value" }
      race, any: { flows: "arg0[] -> return" }
      promisify, promisifyAll: { flows: arg0 -> return }
  console:
    methods:
      "*": { flows: [] }

  # The front end calls this with the key that chooses the object of a nested write, as `a` does in `o[a][b] = v`.
  <nested write>:
    call: { sink: { kind: prototype_pollution, at: arg0, depth: own, confidence: Medium } }
  # The same in a walk down a path or a deep merge, which libraries offer for use on input.
  <deep write>:
    call: { sink: { kind: prototype_pollution, at: arg0, depth: own, confidence: Medium, exported: true } }
