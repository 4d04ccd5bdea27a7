library: Template engines
language: java
advice:
  template_injection: Load templates from files that you ship, and pass input in the data model.
types:
  freemarker.template.Template:
    call: { sink: { kind: template_injection, at: arg1 } }
  freemarker.cache.StringTemplateLoader:
    methods:
      putTemplate: { sink: { kind: template_injection, at: arg1 } }
  freemarker.template.Configuration:
    methods:
      getTemplate:
        {
          returns: freemarker.template.Template,
          sink: &names-file { kind: path_traversal, at: arg0, severity: Medium },
        }
  org.apache.velocity.app.Velocity, org.apache.velocity.app.VelocityEngine, org.apache.velocity.runtime.RuntimeServices:
    methods:
      evaluate: { sink: { kind: template_injection, at: arg3 }, flows: arg0 ~> arg1 }
      parse: &compiles { sink: { kind: template_injection, at: arg0 } }
      getTemplate, mergeTemplate: { sink: *names-file }
  ? org.thymeleaf.ITemplateEngine, org.thymeleaf.TemplateEngine, org.thymeleaf.spring5.SpringTemplateEngine,
    org.thymeleaf.spring6.SpringTemplateEngine
  : methods:
      process:
        sink: { kind: template_injection, at: arg0, depth: own }
        render: { template: arg0, data: arg1 }
  org.thymeleaf.context.Context, org.thymeleaf.context.WebContext:
    methods:
      setVariable: { flows: "arg1 -> this[arg0]" }
      setVariables: { flows: "arg0 -> this[...]" }
  io.pebbletemplates.pebble.PebbleEngine, com.mitchellbosecke.pebble.PebbleEngine:
    methods:
      getLiteralTemplate: *compiles
  com.hubspot.jinjava.Jinjava:
    methods:
      render, renderForResult: *compiles
  com.github.jknack.handlebars.Handlebars:
    methods:
      compileInline: *compiles
  groovy.text.SimpleTemplateEngine, groovy.text.GStringTemplateEngine, groovy.text.StreamingTemplateEngine:
    methods:
      createTemplate: *compiles
  org.mvel2.templates.TemplateRuntime:
    methods:
      eval: *compiles
