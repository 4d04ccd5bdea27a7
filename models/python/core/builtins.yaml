library: Python built-ins
language: python
advice:
  code_injection: Parse the text with `ast.literal_eval`, `json.loads` or `int` instead of evaluating it.
  path_traversal: Resolve the path with `Path.resolve` and check `is_relative_to` the intended folder, or keep only its base name.
  mass_assignment: Set only the attributes that a fixed list names.
types:
  builtins:
    methods:
      eval, exec, execfile, compile: { sink: { kind: code_injection, at: arg0|source=, depth: own } }
      __import__:
        { sink: { kind: code_injection, at: arg0, depth: own, text: '^\x00', confidence: Medium, severity: High } }
      open:
        - { returns: io.File, sink: { kind: path_traversal, at: arg0|file=, depth: own }, flows: file:arg0 -> return }
        # What is written to these files is later run.
        - { marks: module, flows: [], when: { at: arg0|file=, matches: '\.py$' } }
        - { marks: template, flows: [], when: { at: arg0|file=, matches: '(^|/)templates/.*\.(html|j2|jinja2?)$' } }
      setattr:
        {
          sink: { kind: mass_assignment, at: arg1, confidence: Medium },
          when: { at: arg0, type: [django.db.models.Model, sqlalchemy.orm.DeclarativeBase] },
        }
      len: { operation: { name: length, of: arg0 }, clears: all }
      abs, round, ord, hash, id, hex, oct, bin, divmod, pow, range: { flows: args ~> return, clears: all }
      repr, ascii, format, chr: { flows: arg0 ~> return, encodes: structure }
      print, hasattr, callable, issubclass, type, any, all, dir, input: { flows: [] }
      exit, quit: { exits: true }
      sorted, reversed, iter, aiter: { flows: "arg0[] -> return[]" }
      next, anext: { flows: "arg0[]|arg1 -> return" }
      min, max, sum: { flows: "args[] -> return" }
      enumerate: { flows: ["arg0[] -> temp[1]", "temp -> return[]"] }
      zip: { flows: ["arg0[] -> temp[0]", "arg1[] -> temp[1]", "arg2[] -> temp[2]", "temp -> return[]"] }
      map:
        - { flows: ["arg1[] -> arg0(0)", "arg2[] -> arg0(1)", "arg0() -> return[]"] }
        - { flows: [], clears: all, when: { at: arg0, type: [builtins.int, builtins.float] } }
      filter: { flows: ["arg1[] -> arg0(0)", "arg1[] -> return[]"] }
      staticmethod, classmethod: { flows: arg0 -> return }
  builtins.int, builtins.float, builtins.bool, builtins.complex, decimal.Decimal, fractions.Fraction, uuid.UUID:
    scalar: true
    call: { flows: args|keywords ~> return, clears: all }
  # Their errors quote the text.
  builtins.int, builtins.float:
    call: { flows: arg0 ~> thrown }
  builtins.str, builtins.bytes, builtins.bytearray:
    data: true
    call: { operation: { name: concat, of: arg0 } }
  builtins.list, builtins.tuple, builtins.set, builtins.frozenset, collections.deque:
    data: true
    call: { flows: "arg0[] -> return[]" }
  builtins.dict, collections.OrderedDict, collections.ChainMap, types.SimpleNamespace:
    data: true
    call: { flows: ["args -> return[...]", "keywords -> return[...]"] }
  collections.defaultdict:
    call: { flows: "arg1 -> return[...]" }
  builtins.Exception, builtins.BaseException, builtins.ValueError, builtins.TypeError, builtins.KeyError, builtins.RuntimeError:
    call: { flows: "args -> return.args[]" }
  typing.List, typing.Dict, typing.Set, typing.Tuple, typing.Sequence, typing.Mapping, typing.Iterable, typing.Any:
    data: true
  collections.abc.Sequence, collections.abc.Mapping, collections.abc.Iterable:
    data: true
  typing.Literal, typing_extensions.Literal, enum.Enum, enum.IntEnum, enum.StrEnum:
    scalar: true
  typing.Coroutine, asyncio.Future, asyncio.Task, concurrent.futures.Future:
    transparent: true
  datetime.datetime, datetime.date, datetime.time, datetime.timedelta:
    scalar: true
    call: { flows: args|keywords ~> return, clears: all }
    methods:
      strptime, fromisoformat, fromtimestamp, utcfromtimestamp: { flows: arg0 ~> return, clears: all }
      strptime, fromisoformat: { flows: arg0 ~> thrown }
