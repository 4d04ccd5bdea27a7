library: Python
language: python
types:
  # Strings and collections, by method name. `__getslice__` and the like are how the front end spells operators.
  any:
    methods:
      format, __mod__: { operation: { name: format, with: [args|keywords] } }
      format_map, substitute, safe_substitute: { flows: this|args|keywords ~> return }
      replace:
        [
          { operation: { name: replace_all, with: [arg0, arg1] }, when: { arguments: 2 } },
          { flows: this|args|keywords ~> return, unless: { arguments: 2 } },
        ]
      lower, casefold: { operation: { name: lower } }
      upper: { operation: { name: upper } }
      strip: { operation: { name: trim, with: [args] } }
      __getslice__: { operation: { name: substring, with: [arg0, arg1] }, tags: partial }
      encode, decode: { operation: { name: concat } }
      lstrip, rstrip, title, capitalize, swapcase, center, ljust, rjust, zfill, expandtabs, translate, removeprefix, removesuffix:
        flows: this ~> return
      split, rsplit, splitlines, partition, rpartition: { flows: this ~> return, tags: partial }
      split:
        - { when: [{ arguments: 1 }, &separator { at: arg0, is: [/, ., sep] }], tags: segment }
      rsplit, rpartition: { when: *separator, tags: segment }
      lstrip, strip: { when: { at: arg0, matches: / }, tags: relative }
      join: { flows: this|args ~> return, encodes: structure }
      __truediv__: { operation: { name: join_path, with: arg0 }, tags: rooted }
      find, rfind, index, rindex, count, hex, isoformat, timestamp: { flows: this ~> return, clears: all }
      startswith: { guard: { test: prefix, of: this, with: arg0 } }
      endswith: { guard: { test: suffix, of: this, with: arg0 } }
      isdigit, isdecimal, isnumeric, isalnum, isalpha, isidentifier: { guard: { test: valid, of: this, clears: all } }
      read, readline, readlines, getvalue, getbuffer, tobytes, tolist: { flows: this ~> return }
      write, writelines: { flows: "arg0 ~> this[]" }

      append, add, put, put_nowait: { flows: "arg0 -> this[+]" }
      insert, appendleft: { operation: { name: reorder }, flows: "last -> this[]" }
      extend, extendleft: { flows: "arg0[] -> this[]" }
      update: { flows: ["args -> this[...]", "keywords -> this[]"] }
      get, getone, getlist, getall:
        - { flows: ["this[arg0] -> return", "arg1|default= -> return"], when: { at: arg0 } }
        - { flows: "this[] -> return", unless: { at: arg0 } }
      get_nowait: { flows: "this[] -> return" }
      setdefault: { flows: ["arg1 -> this[arg0]", "this[arg0]|arg1 -> return"] }
      pop:
        - { operation: { name: take_last }, when: { arguments: 0 } }
        - { operation: { name: take_at, with: [arg0] }, flows: arg1 -> return, unless: { arguments: 0 } }
      __delitem__: { operation: { name: take_at, with: [arg0] } }
      popleft: { operation: { name: take_first } }
      popitem: { flows: ["this[keys] -> return[0]", "this[] -> return[1]"] }
      sort, reverse, remove, discard, rotate: { operation: { name: reorder } }
      clear: { operation: { name: clear } }
      keys: { flows: "this[keys] -> return[]" }
      values: { flows: "this[] -> return[]" }
      items, iteritems, multi_items, lists:
        { flows: ["this[keys] -> temp[0]", "this[] -> temp[1]", "temp -> return[]"] }
      copy, dict, to_dict, model_dump, _asdict, model_copy: { flows: "this -> return[...]" }
      union, symmetric_difference: { flows: "this[]|args[] -> return[]" }
      intersection, difference: { flows: "this[] -> return[]" }
      __next__, __anext__: { flows: "this[] -> return" }
      __enter__, __aenter__, close: { flows: [] }
      result: { flows: this -> return }
