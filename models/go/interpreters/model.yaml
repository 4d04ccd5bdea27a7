library: Go interpreters and directories
language: go
advice:
  ldap_injection: Pass each value through `ldap.EscapeFilter`.
  xxe: Leave out the parser's option to substitute entities.
types:
  github.com/dop251/goja, github.com/robertkrimen/otto, github.com/traefik/yaegi/interp:
    methods:
      New: { returns: github.com/dop251/goja.Runtime }
      Run: { sink: { kind: code_injection, at: arg0 } }
  github.com/yuin/gopher-lua:
    methods:
      NewState: { returns: github.com/dop251/goja.Runtime }
  github.com/dop251/goja.Runtime, github.com/robertkrimen/otto.Otto, github.com/traefik/yaegi/interp.Interpreter, github.com/yuin/gopher-lua.LState:
    methods:
      RunString, Run, Eval, DoString, LoadString: { sink: { kind: code_injection, at: arg0 } }
      RunScript, EvalWithContext: { sink: { kind: code_injection, at: arg1 } }
  github.com/expr-lang/expr, github.com/antonmedv/expr:
    methods:
      Eval, Compile: { sink: { kind: code_injection, at: arg0, severity: Medium, confidence: Medium } }
  github.com/go-ldap/ldap, gopkg.in/ldap:
    methods:
      NewSearchRequest: { sink: { kind: ldap_injection, at: arg0|arg6 } }
      EscapeFilter, EscapeDN: { encodes: ldap_injection }
      DialURL: { sink: { kind: ssrf, at: arg0 } }
  github.com/go-ldap/ldap.SearchRequest, gopkg.in/ldap.SearchRequest:
    setters:
      Filter, BaseDN: { sink: { kind: ldap_injection, at: arg0 } }
  github.com/antchfx/xmlquery, github.com/antchfx/htmlquery, github.com/antchfx/jsonquery:
    methods:
      Find, FindOne, Query, QueryAll: { sink: { kind: xpath_injection, at: arg1 } }
      LoadURL: { sink: { kind: ssrf, at: arg0 } }
  github.com/antchfx/xpath, gopkg.in/xmlpath:
    methods:
      Compile, MustCompile: { sink: { kind: xpath_injection, at: arg0 } }
  github.com/lestrrat-go/libxml2:
    methods:
      Parse, ParseString, ParseReader: { sink: { kind: xxe, at: arg0 }, when: { at: arg1+, is: XMLParseNoEnt } }
  github.com/lestrrat-go/libxml2/parser:
    methods:
      New: { returns: github.com/lestrrat-go/libxml2/parser.Expanding, when: { at: args, is: XMLParseNoEnt } }
  github.com/lestrrat-go/libxml2/parser.Expanding:
    methods:
      Parse, ParseString, ParseReader: { sink: { kind: xxe, at: arg0 } }
