library: Lodash and other object helpers
language: javascript
advice:
  prototype_pollution: Refuse paths that hold `__proto__`, `constructor` or `prototype`, and keep the library up to date.
  template_injection: Pass only constant text to `_.template`.
types:
  lodash, lodash-es, underscore, _:
    methods:
      template: { sink: { kind: template_injection, at: arg0, depth: own } }
      escape: { sanitises: { escapes: '<>"''' }, encodes: structure }
      unescape: { decodes: xss }
      escapeRegExp: { clears: [regex_injection, structure] }
      toNumber, toInteger, toSafeInteger, parseInt, size, kebabCase, snakeCase, camelCase: { clears: all }
      isString: { guard: { test: valid, of: arg0, clears: structure } }
      isNumber, isInteger, isFinite, isBoolean: { guard: { test: valid, of: arg0, clears: all } }
      includes, contains, has: { guard: { test: member, of: arg1, with: arg0 } }
      isEmpty, isEqual, isNil, isUndefined, isArray, isObject, isFunction: { flows: [] }
      get, result: { flows: ["arg0[arg1] -> return", arg2 -> return] }
      pick: { flows: "arg0[] -> return[]" }
      omit, omitBy, pickBy, clone, cloneDeep, compact, uniq, sortBy, orderBy: { flows: arg0 -> return }
      assign, assignIn, extend, defaults: { flows: ["arg1+ -> arg0[...]", arg0 -> return] }
      # Current versions skip `__proto__`; older ones are still widely installed.
      merge, mergeWith, defaultsDeep:
        flows: ["arg1+ -> arg0[...]", arg0 -> return]
        sink: { kind: prototype_pollution, at: arg1+, depth: own, structured: true, confidence: Low }
      set, setWith, update:
        flows: ["arg2 -> arg0[arg1]", arg0 -> return]
        sink: { kind: prototype_pollution, at: arg1, confidence: Medium }
      zipObjectDeep: { sink: { kind: prototype_pollution, at: arg0, confidence: Medium } }
      each, forEach, forOwn, forIn, some, every: { flows: ["arg0[] -> arg1(0)", "arg0[keys] -> arg1(1)"] }
      map, mapValues: { flows: ["arg0[] -> arg1(0)", "arg0[keys] -> arg1(1)", "arg1() -> return[]"] }
      filter, reject: { flows: ["arg0[] -> arg1(0)", "arg0[] -> return[]"] }
      find, findLast, first, head, last, sample: { flows: ["arg0[] -> arg1(0)", "arg0[] -> return"] }
      keys: { flows: "arg0[keys] -> return[]" }
      values: { flows: "arg0[] -> return[]" }
      debounce, throttle, once, memoize, bind: { flows: arg0 -> return }
  merge-deep, mixin-deep, deep-extend, defaults-deep, assign-deep, merge.recursive, hoek.merge, @hapi/hoek.merge:
    call:
      flows: ["arg1+ -> arg0[...]", arg0 -> return]
      sink: { kind: prototype_pollution, at: arg1+, depth: own, structured: true, confidence: Medium }
  set-value, dset.dset, object-path.set, dot-prop.set, dot-prop.setProperty, mpath.set, jsonpointer.set, dottie.set:
    call: { flows: "arg2 -> arg0[]", sink: { kind: prototype_pollution, at: arg1, confidence: Medium } }
  async:
    methods:
      each, eachSeries, forEach, forEachSeries, map, mapSeries: { flows: "arg0[] -> arg1(0)" }
      eachLimit, mapLimit: { flows: "arg0[] -> arg2(0)" }
