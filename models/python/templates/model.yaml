library: Jinja, Mako and MarkupSafe
language: python
advice:
  template_injection: Keep the template's text constant and pass input as a variable, as in `render(name=value)`.
  xss: Do not mark input as safe. Build markup with `Markup("<b>{}</b>").format(value)`, which escapes the value.
types:
  jinja2.Template, mako.template.Template, tornado.template.Template, chameleon.PageTemplate, genshi.template.MarkupTemplate:
    call: &compiles { sink: { kind: template_injection, at: arg0|source=|text=, depth: own } }
  # These two escape nothing unless they are told to.
  jinja2.Template, mako.template.Template:
    methods:
      render, render_async, render_unicode: { flows: args|keywords ~> return, encodes: structure }
  jinja2.Environment, jinja2.nativetypes.NativeEnvironment:
    distinct: true
    call: { marks: escapes, when: { at: autoescape= }, unless: { at: autoescape=, is: false } }
    methods:
      from_string, compile_expression: { <<: *compiles, returns: jinja2.LoadedTemplate }
      get_template, select_template: { returns: jinja2.LoadedTemplate, flows: arg0 -> return }
  jinja2.LoadedTemplate:
    distinct: true
    methods:
      render, render_async:
        - { flows: [], render: { template: this, data: arg0|keywords }, when: { at: this, marked: escapes } }
        - { flows: args|keywords ~> return, encodes: structure, unless: { at: this, marked: escapes } }
  markupsafe, flask, jinja2, quart:
    methods:
      escape, escape_silent: { flows: arg0 ~> return, sanitises: { escapes: '<>"''' } }
      Markup: { returns: markupsafe.Safe, sink: { kind: xss, at: arg0, depth: own } }
  markupsafe.Markup:
    methods:
      escape: { flows: arg0 ~> return, sanitises: { escapes: '<>"''' } }
  markupsafe.Safe:
    methods:
      format, __mod__, join: { returns: this, flows: args|keywords ~> return, sanitises: { escapes: '<>"''' } }
  bleach, nh3:
    methods:
      clean: { flows: arg0|text= ~> return, sanitises: { markup: true } }
  markdown, markdown2, mistune:
    methods:
      markdown, html: { flows: arg0 ~> return }
