library: Go
language: go
types:
  builtin.int, builtin.int8, builtin.int16, builtin.int32, builtin.int64, builtin.uint, builtin.uint16, builtin.uint32, builtin.uint64, builtin.uintptr, builtin.float32, builtin.float64, builtin.complex64, builtin.complex128, builtin.bool, builtin.<validated>:
    scalar: true
  # Bytes and runes are the pieces of text, so they are not scalars.
  builtin.string, builtin.byte, builtin.uint8, builtin.rune:
    data: true
  builtin.error:
    methods:
      Error: { flows: this ~> return }
  builtin:
    methods:
      len: { operation: { name: length, of: arg0 }, clears: all }
      cap: { flows: [] }
      delete: { operation: { name: take_at, of: arg0, with: arg1 } }
      clear: { operation: { name: clear, of: arg0 } }
      close, print, println: { flows: [] }
      min, max: { flows: args -> return }
      <slice>: { flows: ["arg0 ~> return", "arg0[] -> return[]"], tags: partial }
  any:
    methods:
      <positional>: { flows: "args -> this[+]" }
      Decode: { flows: ["this ~> arg0", "args ~> return"] }
      Close, Len, Err: { flows: [] }
  context:
    methods:
      # A context goes to every call, so input inside one would reach every result.
      WithValue, WithCancel, WithTimeout, WithDeadline, WithoutCancel, Background, TODO: { flows: [] }
  errors:
    methods:
      New: { truthy: true }
      Is: { flows: [] }
      As: { flows: arg0 ~> arg1 }
  github.com/pkg/errors, google.golang.org/grpc/status, golang.org/x/xerrors:
    methods:
      New, Error, Errorf: { truthy: true }
  log:
    methods:
      Fatal, Fatalf, Fatalln, Panic, Panicf, Panicln: { exits: true }
  time.Time, time.Duration, time.Month, math/big.Int, net.IP, net/netip.Addr, github.com/google/uuid.UUID, github.com/gofrs/uuid.UUID:
    scalar: true
  time:
    methods:
      Parse, ParseInLocation, ParseDuration, Unix, UnixMilli, Date, Since: { clears: all }
      AfterFunc: { flows: [] }
  math:
    methods:
      "*": { clears: all }
  github.com/google/uuid, github.com/gofrs/uuid:
    methods:
      Parse, FromString:
        { clears: all, flows: arg0 ~> return, guard: { test: valid, of: arg0, clears: all, passes: falsy } }
      MustParse, FromStringOrNil, FromBytes, NewSHA1, NewMD5, NewV5: { clears: all }
  github.com/spf13/cast:
    methods:
      ToInt, ToInt32, ToInt64, ToUint, ToUint32, ToUint64, ToFloat64, ToBool, ToIntE, ToInt64E, ToTime: { clears: all }
  crypto/md5, crypto/sha1, crypto/sha256, crypto/sha512, crypto/hmac, hash/crc32, hash/fnv:
    methods:
      Sum, Sum224, Sum256, Sum384, Sum512, ChecksumIEEE: { clears: all }
      New, New32, New32a, New64, New64a: { returns: hash.Hash, flows: [] }
  hash.Hash:
    methods:
      Write: { flows: [] }
      Sum, Sum32, Sum64: { clears: all }
  golang.org/x/crypto/bcrypt:
    methods:
      GenerateFromPassword: { clears: all }
  reflect:
    methods:
      ValueOf, Indirect: { flows: arg0 -> return }
      TypeOf, DeepEqual: { flows: [] }
