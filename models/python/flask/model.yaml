library: Flask
language: python
checked: [flask 3.1.3, werkzeug 3.1.9]
advice:
  xss: Return `jsonify(…)`, render a template file, or pass the value through `markupsafe.escape`.
  template_injection: Keep the template's text constant and pass input as a variable, as in `render_template_string(text, name=value)`.
  path_traversal: Use `send_from_directory`, or pass the name through `secure_filename`.
  open_redirect: Redirect to `url_for(…)` or to a path from a fixed list. An empty `netloc` does not prove that a target is local.
# A plugin's `init(app)`, which a loader finds by name.
signatures:
  - { names: ["^(app|blueprint|bp)$"], types: [flask.Flask] }
types:
  flask_themes2:
    methods:
      render_theme_template: { flows: [], render: { template: arg1, data: keywords } }
  flask, quart, flask.globals, flask.helpers, flask.templating:
    properties:
      request: { returns: flask.Request }
      current_app: { returns: flask.Flask }
      session: { returns: flask.sessions.SessionMixin }
    methods:
      render_template, stream_template: { flows: [], render: { template: arg0, data: keywords } }
      render_template_string, stream_template_string:
        { sink: { kind: template_injection, at: arg0|source=, depth: own } }
      jsonify: { returns: flask.Response, flows: [] }
      url_for, flash: { flows: [] }
      abort: { exits: true }
      make_response: &response
        - { returns: flask.Response, flows: [] }
        - sink: { kind: xss, at: "arg0|response=", depth: own }
          unless:
            - {
                at: arg3|mimetype=|content_type=|headers=.Content-Type|arg2.Content-Type,
                matches: &not_html '^(?!.*(html|svg|xml\b))',
              }
            - { at: return, marked: not_html }
      send_from_directory: { returns: flask.Response, sink: { kind: path_traversal, at: arg0|directory=, depth: own } }
  flask, quart, flask.helpers, werkzeug.utils, werkzeug.security:
    methods:
      redirect: { returns: flask.Response, sink: { kind: open_redirect, at: arg0|location=, depth: own } }
      send_file:
        returns: flask.Response
        sink: { kind: path_traversal, at: arg0|path_or_file=|filename_or_fp=, depth: own }
        unless: { at: arg0, type: io.IOBase }
      safe_join: { flows: args ~> return, clears: path_traversal }
      secure_filename:
        {
          flows: arg0 ~> return,
          clears:
            [
              path_traversal,
              command_injection,
              sql_injection,
              xss,
              header_injection,
              template_injection,
              code_injection,
            ],
        }
      generate_password_hash, check_password_hash: { flows: [] }
  flask.Response, quart.Response, werkzeug.Response, werkzeug.wrappers.Response:
    distinct: true
    call: *response
    methods:
      set_cookie, delete_cookie: { flows: [] }
      set_data: { sink: { kind: xss, at: arg0, depth: own }, unless: { at: this, marked: not_html } }
    properties:
      headers: { returns: this }
    setters:
      mimetype, content_type, Content-Type, content-type: { marks: not_html, when: { at: arg0, matches: *not_html } }
      Content-Disposition: { marks: not_html, when: { at: arg0, matches: ^attachment } }
      Location, location: { sink: { kind: open_redirect, at: arg0, depth: own } }

  flask.Scaffold:
    distinct: true
    methods:
      route:
        - route:
            { path: arg0|rule=, method: methods=, defaultMethod: GET, parameters: &from_path { in: path, text: true } }
        - &returns_page
          sink: &page { kind: xss, at: "target()|target()[0]", depth: own }
          unless: { at: "target()[1].Content-Type|target()[2].Content-Type", matches: *not_html }
        - &returns_location
          sink: { kind: open_redirect, at: "target()[1].Location|target()[2].Location", depth: own }
          when: { at: "target()[1].Location|target()[2].Location" }
      get, post, put, patch, delete:
        - route: { path: arg0|rule=, parameters: *from_path }
        - *returns_page
        - *returns_location
      add_url_rule:
        route:
          path: arg0|rule=
          method: methods=|view_func=.methods
          defaultMethod: GET
          handlers: arg2|view_func=
          actions: { get: GET, post: POST, put: PUT, patch: PATCH, delete: DELETE, dispatch_request: ANY }
          parameters: *from_path
        sink: { kind: xss, at: arg2()|view_func=(), depth: own }
      errorhandler, app_errorhandler: { sink: *page }
      before_request, before_app_request: { mount: { routers: target|arg0 } }
      register_blueprint: { mount: { prefix: url_prefix=, routers: arg0|blueprint=, replaces: true } }
  # An app that a loader hands to a function under any name.
  any:
    methods:
      route:
        - route: { path: arg0, method: methods=, defaultMethod: GET, parameters: *from_path }
          when: &on_a_path { at: arg0, matches: ^/ }
        - { <<: *returns_page, when: *on_a_path }
  flask.Flask, quart.Quart, apiflask.APIFlask:
    extends: flask.Scaffold
    call: { flows: [] }
    properties:
      jinja_env: { returns: jinja2.Environment }
      logger: { returns: logging.Logger }
    methods:
      response_class, make_response: *response
  flask.Blueprint, flask.blueprints.Blueprint, quart.Blueprint, flask_smorest.Blueprint, apiflask.APIBlueprint:
    extends: flask.Scaffold
    call: { prefix: url_prefix=, flows: [] }
  flask.views.View, flask.views.MethodView:
    methods:
      as_view: { returns: this, flows: [] }
    overrides:
      get, post, put, patch, delete, dispatch_request: { sink: *page }
  flask_restful.Api, flask_restx.Api, flask_restx.Namespace, flask_restplus.Api, flask_restplus.Namespace:
    distinct: true
    methods:
      add_resource: { route: { path: arg1+, handlers: arg0, parameters: *from_path } }
      route, resource: { route: { path: args, parameters: *from_path } }
      namespace:
        - { returns: flask_restx.Namespace, mount: { routers: return } }
        - &by_path { prefix: path=, flows: [] }
        - &by_name { prefix: arg0|name=, flows: [], unless: { at: path= } }
      add_namespace: { mount: { prefix: arg1|path=, routers: arg0, replaces: true } }
      init_app: { mount: { routers: this, on: arg0 } }
      parser: { returns: flask_restful.reqparse.RequestParser }
    properties:
      payload: { source: { in: body } }
  flask_restful.Api, flask_restx.Api, flask_restplus.Api:
    call: { prefix: prefix=, mount: { routers: return, on: arg0|app= } }
  flask_restx.Namespace, flask_restplus.Namespace:
    call: [*by_path, *by_name]
  flask_restful.reqparse.RequestParser, flask_restx.reqparse.RequestParser:
    methods:
      parse_args: { source: { in: body, text: true } }
  flask_socketio.SocketIO:
    methods:
      on, event: { callbacks: { at: target, params: [flask_socketio.Message] } }
  flask_socketio.Message:
    source: { in: body }
  connexion:
    properties:
      request: { returns: flask.Request }

  flask.Request, werkzeug.Request, werkzeug.wrappers.Request:
    properties:
      args, values: { returns: werkzeug.MultiDict, source: { in: query, text: true } }
      form: { returns: werkzeug.MultiDict, source: { in: form, text: true } }
      json: { source: { in: body } }
      data, stream, body: { source: { in: body, text: true } }
      files: { returns: werkzeug.Files, source: { in: file, text: true } }
      cookies: { source: { in: cookie, text: true, clears: &not_by_link [open_redirect] } }
      headers, user_agent, referrer, authorization, content_type:
        { source: { in: header, text: true, clears: *not_by_link } }
      view_args: { source: *from_path }
      query_string: { source: { in: query, text: true } }
      # These start with the site's own address.
      path, full_path, url, base_url: { source: { in: path, text: true, clears: [open_redirect, ssrf] } }
    methods:
      get_json: { source: { in: body } }
      get_data: { source: { in: body, text: true } }
  werkzeug.MultiDict:
    methods:
      get, getlist:
        - {
            flows: ["this[arg0] -> return", arg1|default= -> return],
            unless: &numeric { at: arg2|type=, type: [builtins.int, builtins.float, builtins.bool] },
          }
        - { flows: "this[arg0] ~> return", clears: all, when: *numeric }
  werkzeug.Files:
    properties:
      "*, []": { returns: werkzeug.datastructures.FileStorage }
    methods:
      get: { returns: werkzeug.datastructures.FileStorage, flows: "this[arg0] -> return" }
      getlist, values: { elements: werkzeug.datastructures.FileStorage, flows: "this[arg0] -> return[]" }
  werkzeug.datastructures.FileStorage:
    extends: io.IOBase
    methods:
      save:
        writes: true
        flows: this ~> file:arg0
        sink:
          - { kind: path_traversal, at: arg0|dst=, depth: own }
          - { kind: unrestricted_upload, at: arg0|dst=, depth: own, confidence: Medium }
  # Keeps whatever the code stores on it, such as a connection.
  flask.g, quart.g: {}
  flask.sessions.SessionMixin:
    setters:
      "*, []": { sink: { kind: trust_boundary, at: arg0, confidence: Low } }
    methods:
      get, pop: { flows: [] }
