library: the template engine
language: javascript
advice:
  template_injection: Compile only constant templates, and pass the input to them as data.
types:
  template.Compiled:
    call: { flows: [] }
    methods:
      render: { flows: [] }
  template.Engine:
    methods:
      compile, compileClient, precompile, template, parse:
        { returns: template.Compiled, sink: &source { kind: template_injection, at: arg0, depth: own } }
      render, renderString, parseAndRender, parseAndRenderSync: { sink: *source }
      renderFile, compileFile:
        returns: template.Compiled
        sink: { kind: path_traversal, at: arg0, depth: own }
        render: { template: arg0, data: arg1 }
  ejs:
    extends: template.Engine
    methods:
      escapeXML: { sanitises: { escapes: '<>"''' } }
  pug, jade, dot, swig, swig-templates, hogan.js, art-template, eta, eta.Eta, liquidjs.Liquid, velocityjs:
    extends: template.Engine
  swig, swig-templates:
    methods:
      setDefaults, Swig: { marks: no_autoescape, flows: [], when: { at: arg0.autoescape, is: false } }
  handlebars, Handlebars, hbs:
    extends: template.Engine
    methods:
      escapeExpression: { sanitises: { escapes: '<>"''' } }
      SafeString: { flows: arg0 -> return }
  mustache, Mustache:
    methods:
      # Its templates hold no code, so one that input writes can only add markup.
      render, to_html: { flows: arg0 ~> return }
  nunjucks, nunjucks.Environment:
    methods:
      configure, Environment:
        - { returns: nunjucks.Environment, flows: [] }
        - { marks: no_autoescape, when: { at: last.autoescape, is: false } }
      renderString, compile, Template: { returns: template.Compiled, sink: *source }
      render: { render: { template: arg0, data: arg1 }, sink: { kind: path_traversal, at: arg0, confidence: Medium } }
  twig:
    methods:
      twig: { returns: template.Compiled, sink: { kind: template_injection, at: arg0.data } }
