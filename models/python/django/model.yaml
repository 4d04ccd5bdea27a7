library: Django
language: python
checked: django 5.2.20
advice:
  xss: Render a template, return `JsonResponse`, or build markup with `format_html`.
  template_injection: Keep the template's text constant and pass input in its context.
  open_redirect: Check the target with `url_has_allowed_host_and_scheme`, or redirect to `reverse(…)`.
  path_traversal: Join with `django.utils._os.safe_join`, or go through a `Storage`.
types:
  django.urls, django.conf.urls:
    methods:
      # Each pattern is a router of its own, so that `include` can mount it under another.
      path, re_path, url:
        - { returns: django.urls.URLPattern, flows: [] }
        - route:
            path: arg0|route=
            defaultMethod: ANY
            handlers: arg1|view=
            router: return
            parameters: { in: path, text: true, skip: 1 }
          callbacks: { at: arg1|view=, params: [django.http.HttpRequest] }
        - mount: { prefix: arg0|route=, routers: arg1|view=, on: return }
      include: { flows: arg0|arg0.urlpatterns -> return }
      reverse, reverse_lazy: { flows: [] }
  django.urls.URLPattern:
    distinct: true
  django.views.decorators.csrf, django.views.decorators.http, django.views.decorators.cache, django.views.decorators.clickjacking, django.views.decorators.gzip, django.contrib.auth.decorators, django.contrib.admin.views.decorators:
    methods:
      ? csrf_exempt, csrf_protect, ensure_csrf_cookie, never_cache, cache_page, cache_control,
        xframe_options_exempt, gzip_page, login_required, login_not_required, permission_required, user_passes_test, staff_member_required
      : &view
        flows: arg0 -> return
        callbacks: { at: target, params: [django.http.HttpRequest] }
      cache_page, cache_control, permission_required, user_passes_test: { returns: django.ViewDecorator }
      require_GET, require_safe: { <<: *view, accepts: "'GET'" }
      require_POST: { <<: *view, accepts: "'POST'" }
      require_http_methods: { <<: *view, accepts: arg0 }
  # A decorator with settings, called in the list of URLs.
  django.ViewDecorator:
    call: *view
  django.views.View, django.views.generic.View, django.views.generic.base.View:
    methods:
      as_view: { returns: this, flows: [], binds: arg0|actions= }
    properties:
      request: { returns: django.http.HttpRequest }
      kwargs, args: { source: { in: path, text: true } }
    overrides:
      get, post, put, patch, delete, head, options, dispatch, setup: &takes_request
        callbacks: { at: target, params: [django.http.HttpRequest] }
      form_valid, form_invalid: { callbacks: { at: target, params: [django.forms.Form] } }
      get_context_data: { render: { template: "''", templateField: template_name, data: target() } }
      get_redirect_url, get_success_url: { sink: { kind: open_redirect, at: target(), depth: own } }
  ? django.views.generic.TemplateView, django.views.generic.base.TemplateView, django.views.generic.RedirectView, django.views.generic.base.RedirectView,
    django.views.generic.ListView, django.views.generic.list.ListView, django.views.generic.DetailView, django.views.generic.detail.DetailView
  : { extends: django.views.View, answers: [get] }
  ? django.views.generic.FormView, django.views.generic.edit.FormView, django.views.generic.CreateView, django.views.generic.edit.CreateView,
    django.views.generic.UpdateView, django.views.generic.edit.UpdateView, django.views.generic.DeleteView, django.views.generic.edit.DeleteView,
    django.contrib.auth.views.LoginView, django.contrib.auth.views.LogoutView
  : { extends: django.views.View, answers: [get, post] }
  django.utils.deprecation.MiddlewareMixin:
    overrides:
      process_request, process_view, process_response, __call__: *takes_request

  django.http.HttpRequest, django.http.request.HttpRequest, django.core.handlers.wsgi.WSGIRequest:
    properties:
      GET: &query { returns: django.http.QueryDict, source: { in: query, text: true } }
      POST: &form { returns: django.http.QueryDict, source: { in: form, text: true } }
      FILES: &files { returns: django.Files, source: { in: file, text: true, clears: path_traversal } }
      COOKIES: &cookies { source: { in: cookie, text: true, clears: open_redirect } }
      headers, META: { returns: django.Headers, source: { in: header, text: true, clears: open_redirect } }
      body: &body { source: { in: body, text: true } }
      path, path_info: &own_address { source: { in: path, text: true, clears: ssrf, whole_path: true } }
    methods:
      read, readline, readlines: *body
      build_absolute_uri, get_host: { flows: [] }
      # Percent-encoding leaves quotes, `;` and `$(`.
      get_full_path, get_full_path_info:
        source: { in: path, text: true, clears: [ssrf, xss, header_injection, template_injection], whole_path: true }
  django.http.QueryDict:
    methods:
      dict, copy: { returns: django.http.QueryDict, flows: "this -> return" }
  # The server sets some entries of `META` itself.
  django.Headers:
    properties:
      REMOTE_ADDR, SERVER_NAME, SERVER_PORT, CONTENT_LENGTH: { flows: [] }
    methods:
      get:
        - { flows: arg1 -> return }
        - flows: "this[arg0] -> return"
          unless: { at: arg0, is: [REMOTE_ADDR, SERVER_NAME, SERVER_PORT, CONTENT_LENGTH] }
  django.Files:
    properties:
      "*, []": { returns: django.core.files.uploadedfile.UploadedFile }
    methods:
      get: { returns: django.core.files.uploadedfile.UploadedFile, flows: "this[arg0] -> return" }
  django.core.files.uploadedfile.UploadedFile:
    extends: io.IOBase
    methods:
      chunks: { flows: this ~> return }
      temporary_file_path: { flows: [] }
  # Views that no URL pattern leads to still take a request, and these names are its alone.
  any:
    properties:
      GET, query_params: *query
      POST: *form
      FILES: *files
      COOKIES: *cookies

  django.http, django.http.response, django.shortcuts:
    methods:
      HttpResponse, HttpResponseBadRequest, HttpResponseNotFound, HttpResponseForbidden, HttpResponseServerError, HttpResponseGone, StreamingHttpResponse:
        - { returns: django.http.HttpResponseBase, flows: [] }
        - sink: { kind: xss, at: arg0|content=|streaming_content=, depth: own }
          unless:
            - { at: arg1|content_type=|headers=.Content-Type, matches: &not_html '^(?!.*(html|svg|xml\b))' }
            - { at: return, marked: not_html }
        - { marks: not_html, flows: [], when: { at: arg1|content_type=, matches: *not_html } }
        - { sink: { kind: open_redirect, at: headers=.Location, depth: own }, when: { at: headers=.Location } }
      HttpResponseRedirect, HttpResponsePermanentRedirect, redirect:
        sink: { kind: open_redirect, at: arg0|redirect_to=|to=, depth: own }
      JsonResponse, FileResponse, resolve_url: { flows: [] }
      render: { flows: [], render: { template: arg1|template_name=, data: arg2|context= } }
      render_to_response: &render { flows: [], render: { template: arg0|template_name=, data: arg1|context= } }
      get_object_or_404: { instanceOf: arg0, source: { kind: stored } }
      get_list_or_404: { source: { kind: stored } }
  django.http.HttpResponseBase:
    distinct: true
    methods:
      write: &writes_page { sink: { kind: xss, at: arg0, depth: own }, unless: { at: this, marked: not_html } }
      set_cookie, set_signed_cookie, delete_cookie: { flows: [] }
    properties:
      headers: { returns: this }
    setters:
      content: *writes_page
      Content-Type: { marks: not_html, when: { at: arg0, matches: *not_html } }
      Content-Disposition: { marks: not_html, when: { at: arg0, matches: ^attachment } }
      Location: { sink: { kind: open_redirect, at: arg0, depth: own } }
  django.template.loader:
    methods:
      render_to_string: *render
      get_template, select_template: { returns: django.template.Template, flows: arg0 -> return }
  django.template.response:
    methods:
      TemplateResponse: { flows: [], render: { template: arg1|template=, data: arg2|context= } }
  django.template.Template, django.template.base.Template:
    call:
      &compiles {
        returns: django.template.Template,
        sink: { kind: template_injection, at: arg0, depth: own, severity: High },
      }
    methods:
      render: { flows: [], render: { template: this, data: arg0|context= } }
  django.template.Library:
    methods:
      filter, simple_tag: { flows: [], callbacks: { at: target, params: [django.template.Value] } }
  django.template.Value:
    source: { kind: stored }
  django.template.Engine:
    methods:
      from_string: *compiles
  django.template.engines:
    properties:
      "*": { returns: django.template.Engine }
  django.utils.safestring, django.utils.html:
    methods:
      mark_safe, SafeString, format_html: { sink: { kind: xss, at: arg0, depth: own } }
      format_html_join, json_script: { flows: [] }
      escape, conditional_escape, escapejs: { flows: arg0 ~> return, sanitises: { escapes: '<>"''' } }
      escapejs: { tags: slashed }
      strip_tags: { flows: arg0 ~> return, sanitises: { markup: true } }
  django.utils.http:
    methods:
      url_has_allowed_host_and_scheme, is_safe_url: { guard: { test: valid, of: arg0|url=, clears: open_redirect } }
  django.utils.text, django.template.defaultfilters:
    methods:
      slugify, get_valid_filename:
        {
          flows: arg0 ~> return,
          clears: [path_traversal, command_injection, sql_injection, xss, code_injection, open_redirect, ssrf],
        }
  django.utils._os:
    methods:
      safe_join: { flows: args ~> return, clears: path_traversal }
  django.utils.translation, django.utils.encoding:
    methods:
      gettext, gettext_lazy, ugettext, force_str, force_text, force_bytes, smart_str, iri_to_uri:
        { operation: { name: concat, of: arg0 } }
  django.utils.module_loading:
    methods:
      import_string:
        { sink: { kind: code_injection, at: arg0, depth: own, text: '^\x00', confidence: Medium, severity: High } }
  django.core.signing:
    methods:
      loads, dumps: { flows: [] }
  django.contrib.auth:
    methods:
      authenticate, login: { flows: [] }
      get_user_model: { returns: django.db.models.Model }
  django.core.files.storage.FileSystemStorage, django.core.files.storage.default_storage:
    methods:
      save: { writes: true, sink: { kind: unrestricted_upload, at: arg0|name=, depth: own, confidence: Low } }
      open, path, url, delete, exists: { flows: [] }

  django.forms, django.forms.models, django.forms.formsets:
    methods:
      modelform_factory, formset_factory, modelformset_factory, inlineformset_factory:
        { returns: django.forms.Form, flows: [] }
  # What a form is given is read back, checked, through `cleaned_data`.
  django.forms.Form, django.forms.ModelForm:
    call: { flows: [] }
    properties:
      cleaned_data:
        - source: { in: form, text: true, clears: mass_assignment }
        - operation: { name: shape, of: return }
    methods:
      is_valid: { flows: [] }
      save: { writes: true, source: { kind: stored } }
  ? django.forms.IntegerField, django.forms.FloatField, django.forms.DecimalField, django.forms.BooleanField,
    django.forms.DateField, django.forms.DateTimeField, django.forms.UUIDField, django.forms.ChoiceField,
    django.forms.MultipleChoiceField, django.forms.SlugField
  : scalar: true
