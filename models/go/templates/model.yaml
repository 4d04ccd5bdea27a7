library: Go templates
language: go
advice:
  xss: Render with `html/template`, and pass plain strings, never `template.HTML` or `template.JS`, so that it escapes them.
  template_injection: Parse only constant templates, and give input to `Execute` as data.
types:
  html/template:
    methods:
      New, ParseGlob, ParseFS: { returns: html/template.Template, flows: [] }
      ParseFiles: { returns: html/template.Template, sink: { kind: path_traversal, at: args }, flows: args -> return }
      Must: { flows: arg0 -> return }
      HTMLEscapeString, HTMLEscaper: { sanitises: { escapes: '<>"''' } }
      JSEscapeString, JSEscaper: { sanitises: { escapes: <>= }, tags: slashed }
      URLQueryEscaper: { encodes: all }
  html/template.HTML, html/template.HTMLAttr, html/template.JS, html/template.JSStr, html/template.URL, html/template.Srcset:
    call: { sink: { kind: xss, at: arg0 } }
  html/template.FuncMap, text/template.FuncMap:
    distinct: true
  html/template.Template:
    methods:
      Parse: { returns: this, sink: { kind: template_injection, at: arg0, severity: High } }
      New, Delims, Option, Clone, ParseGlob, ParseFS: { returns: this, flows: [] }
      Lookup, ParseFiles: { returns: this, flows: args -> return }
      Funcs: { returns: this, helpers: arg0, flows: [] }
      Execute: { flows: [], render: { template: this, data: arg1 } }
      ExecuteTemplate: { flows: [], render: { template: arg1, data: arg2 } }
  text/template:
    methods:
      New, ParseGlob, ParseFS: { returns: text/template.Template, flows: [] }
      ParseFiles: { returns: text/template.Template, sink: { kind: path_traversal, at: args }, flows: args -> return }
      Must: { flows: arg0 -> return }
      HTMLEscapeString, HTMLEscaper: { sanitises: { escapes: '<>"''' } }
      JSEscapeString, JSEscaper: { sanitises: { escapes: <>= }, tags: slashed }
      URLQueryEscaper: { encodes: all }
  text/template.Template:
    methods:
      Parse: { returns: this, sink: { kind: template_injection, at: arg0, severity: High } }
      New, Delims, Option, Clone, ParseGlob, ParseFS: { returns: this, flows: [] }
      Lookup, ParseFiles: { returns: this, flows: args -> return }
      Funcs: { returns: this, helpers: arg0, flows: [] }
      Execute, ExecuteTemplate:
        - { flows: last ~> arg0, unless: { at: arg0, type: net/http.ResponseWriter } }
        - sink: { kind: xss, at: last, confidence: Medium }
          render: { template: this|arg1, data: last, escapes: false }
          when: { at: arg0, type: net/http.ResponseWriter }
          unless: { at: arg0, marked: not_html }
  github.com/flosch/pongo2:
    methods:
      FromString, FromBytes, RenderTemplateString: { sink: { kind: template_injection, at: arg0 } }
      AsSafeValue: { sink: { kind: xss, at: arg0 } }
  github.com/a-h/templ:
    methods:
      Raw, SafeURL, JSExpression: { sink: { kind: xss, at: arg0 } }
      EscapeString: { sanitises: { escapes: '<>"''' } }
