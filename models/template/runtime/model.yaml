# What templates are lowered to. See docs/templates.md.
library: the template
language: [template, javascript, php, java]
advice:
  xss: Print the value with the engine's escaping form, inside quotes if it is in a tag, and as JSON if it is in a script. Sanitise it first if it must hold HTML.
  sql_injection: Write `#{name}`, which binds the value. Where a column or an order must vary, choose it from a fixed list.
types:
  __template:
    methods:
      output: { flows: [] }
      raw_output: { sink: { kind: xss, at: arg0 } }
      # Unescaped, unless the app's configuration says otherwise.
      default_output: { sink: { kind: xss, at: arg0, confidence: Medium } }
      script_output, attribute_output:
        { sink: { kind: xss, at: arg0, depth: own, context: script, confidence: Medium } }
      link_output: { sink: { kind: xss, at: arg0, depth: own, context: link, confidence: Medium } }
      render: { render: { template: arg0, data: arg1+ } }
      include: { render: { template: arg1, data: arg0|arg2+ } }
      substitution: { sink: { kind: sql_injection, at: arg0 } }
      change: { writes: true }
      statement: { source: { kind: stored }, render: { template: "''" } }
  __template.filters:
    methods:
      force_escape, forceescape, escapeXml, escapeHtml, escapeHtml4, htmlEscape, html, xhtml, xml, linebreaks, linebreaksbr, nl2br, urlize, urlizetrunc:
        &escapes { flows: args ~> return, sanitises: { escapes: '<>"''' } }
      # An argument chooses another way to escape.
      e, escape, esc:
        - { <<: *escapes, when: { arguments: 1 } }
        - { flows: args ~> return, encodes: xss, unless: { arguments: 1 } }
      escapejs, escapeJavaScript, js, tojson, json_encode, json_script, js_string, json_string, javascript, xmlattr:
        { flows: args ~> return, encodes: xss }
      striptags, bleach, sanitize, sanitize_html, purify: { flows: args ~> return, sanitises: { markup: true } }
      urlencode, url_encode, urlquery, encodeURIComponent, iriencode: { flows: args ~> return, encodes: all }
      ? int, float, abs, round, length, len, count, sum, wordcount, floatformat, number_format, filesizeformat, intcomma, date,
        time, timesince, timeuntil, formatDate, slugify, slug, yesno, pluralize, parseInt, Number, c, size, has_content, datetime, number, eq, ne, lt, le, gt, ge, not
      : { flows: [] }
      url_for, url, path, static, asset, csrf_token, range, super, parent, block, caller: { flows: [] }
      default, d, default_if_none, or, and: { flows: args -> return }
      first, last, random: { flows: "arg0[] -> return" }
      sort, dictsort, reverse, list, unique, slice, select, reject, selectattr, rejectattr: { flows: arg0 -> return }
      ? upper, lower, upper_case, lower_case, cap_first, title, capitalize, capfirst, trim, string, join, replace, format, truncate, truncatechars, truncatewords,
        indent, center, wordwrap, add, cut, dump, json, pprint, stringify, toString, toUpperCase, toLowerCase, print, printf,
        println, markdown
      : { flows: args ~> return }
  __template.globals:
    properties:
      request: { returns: __template.Request }
      app: { returns: __template.globals }
      param, paramValues, RequestParameters: { source: { in: query, text: true } }
      header: { source: { in: header, text: true } }
      cookie: { source: { in: cookie, text: true } }
  __template.Request:
    properties:
      args, values, GET, query, query_params: { source: { in: query, text: true } }
      form, POST, request: { source: { in: form, text: true } }
      cookies, COOKIES: { source: { in: cookie, text: true } }
      headers: { source: { in: header, text: true } }
