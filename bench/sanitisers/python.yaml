install: >-
  python3 -m pip install --quiet --upgrade --target libraries
  markupsafe==3.0.4 bleach==6.4.0 nh3==0.3.8 django==5.2.20 werkzeug==3.1.9 tornado==6.6.2 python-slugify==10.0.1
  validators==0.36.0 pymysql==1.2.4
run: PYTHONPATH=libraries python3 app.py
file: app.py
imports: |
  import base64, html, ipaddress, json, os, pathlib, shlex, urllib.parse, xml.sax.saxutils
  import bleach, markupsafe, nh3, pymysql.converters, slugify, tornado.escape, validators
  import django.utils.html, django.utils.http, django.utils.text, werkzeug.security, werkzeug.utils
program: |
  import sys
  inputs = sys.stdin.read().splitlines()
  for call in [CALLS]:
      for x in inputs:
          try:
              print(str(call(x)).replace("\n", " "))
          except Exception:
              print("!")
call: "lambda x: CALL,"
app: |
  import sqlite3
  from flask import Flask, Response, redirect, request
  app = Flask(__name__)
  db = sqlite3.connect("db")
  HANDLERS
handler: |
  @app.get("/NAME")
  def NAME():
      x = request.args["x"]
      y = str(CALL)
  SINKS
sinks:
  xss: "    Response(TEXT)"
  sql_injection: "    db.execute(TEXT)"
  command_injection: "    os.system(TEXT)"
  path_traversal: "    os.remove(TEXT)"
  open_redirect: "    redirect(TEXT)"
text: BEFORE + y + AFTER
calls:
  - x
  - html.escape(x)
  - html.escape(x, quote=False)
  - xml.sax.saxutils.escape(x)
  - xml.sax.saxutils.quoteattr(x)
  - json.dumps(x)
  - base64.b64encode(x.encode()).decode()
  - shlex.quote(x)
  - shlex.join([x])
  - urllib.parse.quote(x)
  - urllib.parse.quote(x, safe="")
  - urllib.parse.quote_plus(x)
  - 'urllib.parse.urlencode({"a": x})'
  - os.path.basename(x)
  - pathlib.Path(x).name
  - ipaddress.ip_address(x)
  - x if x.isalnum() else ""
  - x if x.isidentifier() else ""
  - markupsafe.escape(x)
  - markupsafe.Markup("{}").format(x)
  - bleach.clean(x)
  - nh3.clean(x)
  - django.utils.html.escape(x)
  - django.utils.html.conditional_escape(x)
  - django.utils.html.escapejs(x)
  - django.utils.html.strip_tags(x)
  - django.utils.text.slugify(x)
  - django.utils.text.get_valid_filename(x)
  - x if django.utils.http.url_has_allowed_host_and_scheme(x, None) else ""
  - werkzeug.utils.secure_filename(x)
  - werkzeug.security.safe_join("a", x)
  - tornado.escape.xhtml_escape(x)
  - tornado.escape.linkify(x)
  - tornado.escape.url_escape(x)
  - tornado.escape.url_escape(x, plus=False)
  - tornado.escape.json_encode(x)
  - slugify.slugify(x)
  - x if validators.slug(x) else ""
  - x if validators.ipv6(x) else ""
  - x if validators.domain(x) else ""
  - x if validators.hostname(x) else ""
  - pymysql.converters.escape_string(x)
