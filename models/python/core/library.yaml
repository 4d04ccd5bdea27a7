library: Python standard library
language: python
advice:
  code_injection: Choose the module or file from a fixed list.
types:
  sys:
    methods:
      exit: { exits: true }
  copy:
    methods:
      copy, deepcopy: { flows: ["arg0 -> return[...]"], instanceOf: arg0 }
  dataclasses:
    methods:
      asdict, astuple: { flows: "arg0 -> return[...]" }
      replace: { flows: ["arg0 -> return[...]", "keywords -> return[...]"] }
      field: { flows: default=|default_factory=() -> return }
  functools:
    methods:
      wraps, lru_cache, cache, update_wrapper: { flows: [] }
      partial: { flows: [arg0 -> return, arg1 -> arg0(0), arg2 -> arg0(1)] }
      reduce: { flows: ["arg1[] -> arg0(1)", "arg1[]|arg2 -> arg0(0)", "arg0()|arg2 -> return"] }
  itertools:
    methods:
      chain, islice, cycle, tee: { flows: "args[] -> return[]" }
  random:
    methods:
      choice: { flows: "arg0[] -> return" }
  textwrap:
    methods:
      dedent, indent, shorten, fill: { operation: { name: concat, of: arg0 } }
  string.Template:
    call: { flows: arg0 ~> return }
  json, simplejson, ujson, orjson, flask.json:
    methods:
      loads, load: { flows: arg0 ~> return, decodes: structure }
      dumps: { flows: arg0 ~> return, encodes: structure, tags: quoted }
  ast:
    methods:
      literal_eval: { flows: arg0 ~> return, decodes: structure }
  base64, binascii:
    methods:
      b64encode, urlsafe_b64encode, standard_b64encode, b32encode, b16encode, hexlify, b2a_hex, b2a_base64:
        flows: arg0 ~> return
        encodes: all
      b64decode, urlsafe_b64decode, standard_b64decode, b32decode, b16decode, decodebytes, unhexlify, a2b_hex, a2b_base64:
        flows: arg0 ~> return
        decodes: all
        tags: unpacked
  zlib, unicodedata:
    methods:
      compress, decompress, normalize: { flows: args ~> return }
  hashlib, hmac:
    methods:
      new, md5, sha1, sha224, sha256, sha384, sha512, sha3_256, sha3_512, blake2b, blake2s, pbkdf2_hmac, scrypt, digest:
        flows: args ~> return
        clears: all
      compare_digest: { guard: { test: equals, of: arg0, with: arg1 } }
  uuid.UUID:
    call: { guard: { test: valid, of: arg0, passes: returns, clears: all } }
  uuid:
    methods:
      uuid3, uuid5: { flows: args ~> return, clears: all }
  ipaddress:
    methods:
      # After `%`, an IPv6 address may hold any character but `/`.
      ip_address, ip_network, IPv6Address:
        flows: arg0 ~> return
        sanitises: { escapes: / }
        guard: { test: whole_regex, of: arg0, with: "'[^/]*'", passes: returns }
      IPv4Address, IPv4Network:
        flows: arg0 ~> return
        clears:
          &not_in_addresses [sql_injection, command_injection, code_injection, xss, path_traversal, template_injection]
        guard: { test: valid, of: arg0, passes: returns, clears: *not_in_addresses }
  html, cgi, xml.sax.saxutils:
    methods:
      escape, quoteattr: { flows: arg0 ~> return, sanitises: { escapes: <> }, encodes: xxe }
      quoteattr: { tags: quoted }
      unescape: { flows: arg0 ~> return, decodes: [xss, xxe] }
  html:
    methods:
      escape: { sanitises: { escapes: '"''' }, unless: { at: arg1|quote=, is: false } }
  cgi, xml.sax.saxutils:
    methods:
      escape: { sanitises: { escapes: '"' }, when: { at: arg1|quote=|entities= } }
  importlib:
    methods:
      import_module:
        { sink: { kind: code_injection, at: arg0, depth: own, text: '^\x00', confidence: Medium, severity: High } }
  runpy:
    methods:
      run_path, run_module: { sink: { kind: code_injection, at: arg0, depth: own } }
  timeit:
    methods:
      timeit, repeat: { sink: { kind: code_injection, at: arg0|stmt=, depth: own } }
  code.InteractiveInterpreter, code.InteractiveConsole:
    methods:
      runsource, runcode, push: { sink: { kind: code_injection, at: arg0, depth: own } }

  threading.Thread, multiprocessing.Process, threading.Timer:
    call:
      flows: ["args=[0] -> target=(0)", "args=[1] -> target=(1)", "args=[2] -> target=(2)", "args=[3] -> target=(3)"]
  concurrent.futures.ThreadPoolExecutor, concurrent.futures.ProcessPoolExecutor, multiprocessing.Pool:
    methods:
      submit: &call_with_rest { flows: [arg1 -> arg0(0), arg2 -> arg0(1), arg3 -> arg0(2), arg0() -> return] }
      map, imap: { flows: ["arg1[] -> arg0(0)", "arg0() -> return[]"] }
  asyncio:
    methods:
      run, create_task, ensure_future, wait_for, shield: { flows: arg0 -> return }
      gather: { flows: "args -> return[+]" }
      as_completed: { flows: arg0 -> return }
      wait: { flows: "arg0 -> return[0]" }
      sleep: { flows: arg1|result= -> return }
      to_thread: *call_with_rest
      get_event_loop, get_running_loop, new_event_loop: { returns: asyncio.AbstractEventLoop }
  asyncio.AbstractEventLoop:
    methods:
      run_until_complete, create_task: { flows: arg0 -> return }
      call_soon, call_soon_threadsafe: *call_with_rest
      run_in_executor, call_later: { flows: [arg2 -> arg1(0), arg3 -> arg1(1), arg1() -> return] }
  asgiref.sync:
    methods:
      sync_to_async, async_to_sync: { flows: arg0 -> return }
  logging:
    methods:
      getLogger: { returns: logging.Logger }
  logging.Logger:
    methods:
      debug, info, warning, warn, error, exception, critical, log: { flows: [] }
