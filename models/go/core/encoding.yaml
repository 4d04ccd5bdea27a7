library: Go
language: go
types:
  io, io/ioutil:
    methods:
      ReadAll, NopCloser, LimitReader, TeeReader: { flows: arg0 ~> return }
      ReadFull, ReadAtLeast: { flows: arg0 ~> arg1 }
      Copy, CopyN, CopyBuffer, WriteString:
        flows: arg1 ~> arg0
        unless: { at: arg0, type: net/http.ResponseWriter }
  io.Reader, io.ReadCloser, bufio.Reader:
    methods:
      Read: { flows: this ~> arg0 }
  io.Writer, io.WriteCloser:
    methods:
      Write: { flows: arg0 ~> this }
  bufio:
    methods:
      NewReader, NewReaderSize: { returns: bufio.Reader }
  encoding/json, encoding/xml, github.com/goccy/go-json, github.com/json-iterator/go, github.com/bytedance/sonic, gopkg.in/yaml, sigs.k8s.io/yaml, github.com/goccy/go-yaml, github.com/pelletier/go-toml, encoding/gob:
    methods:
      Unmarshal, UnmarshalStrict, UnmarshalFromString: { flows: arg0 ~> arg1, decodes: [structure, xss] }
      NewDecoder: { returns: encoding/json.Decoder, flows: arg0 -> return }
      NewEncoder: { flows: [] }
  # These escape `<` and `>`.
  encoding/json.Marshal, encoding/json.MarshalIndent, encoding/xml.Marshal, encoding/xml.MarshalIndent:
    call: { sanitises: { escapes: <> }, tags: quoted, encodes: structure }
  encoding/json.Decoder:
    methods:
      Decode, DecodeElement: { flows: this -> arg0, decodes: [structure, xss] }
  github.com/mitchellh/mapstructure, github.com/go-viper/mapstructure:
    methods:
      Decode, WeakDecode: { flows: arg0 ~> arg1 }
  github.com/jinzhu/copier:
    methods:
      Copy: { flows: arg1 ~> arg0 }
  github.com/gorilla/schema, github.com/go-playground/form:
    methods:
      NewDecoder: { returns: github.com/gorilla/schema.Decoder }
  github.com/gorilla/schema.Decoder:
    methods:
      Decode: { flows: arg1 ~> arg0 }
  encoding/base64, encoding/base32:
    properties:
      StdEncoding, URLEncoding, RawStdEncoding, RawURLEncoding: { returns: encoding/base64.Encoding }
  encoding/base64.Encoding, encoding/hex:
    methods:
      EncodeToString: { encodes: all }
      DecodeString: { decodes: all, tags: unpacked }
      Decode: { flows: arg1 ~> arg0, decodes: all, tags: unpacked }
  net/url:
    methods:
      Parse, ParseRequestURI: { returns: net/url.URL, flows: arg0 ~> return }
      ParseQuery: { returns: net/url.Values, decodes: all }
      QueryEscape: { encodes: all }
      PathEscape: { sanitises: { keeps: '\w$&+.:=@~%-' }, encodes: [xss, ssrf] }
      QueryUnescape, PathUnescape: { decodes: all }
      JoinPath: { operation: { name: concat, of: arg0, with: ["'/'", arg1+] } }
  net/url.URL:
    properties:
      Host: { tags: host }
      Path, RawPath, Scheme: { tags: partial }
    methods:
      Hostname: { tags: host }
      Query: { returns: net/url.Values }
      # The path and query are escaped, and cannot change where the URL leads.
      String: { flows: this.Scheme|this.Host|this.Opaque ~> return }
      JoinPath: { returns: net/url.URL, flows: this ~> return }
      ResolveReference, Parse: { returns: net/url.URL }
      IsAbs: { flows: [] }
  net/url.Values:
    methods:
      Get: { flows: "this[arg0] ~> return" }
      Set, Add: { flows: "arg1 -> this[arg0]" }
      Encode: { encodes: all }
      Has, Del: { flows: [] }
  net:
    methods:
      ParseIP, ParseCIDR: { clears: [sql_injection, command_injection, xss, path_traversal, header_injection] }
