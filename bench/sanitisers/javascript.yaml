install: >-
  npm install --ignore-scripts --no-audit --no-fund --prefix .
  @braintree/sanitize-url@7.1.2 dayjs@1.11.23 dompurify@3.5.2 ejs@7.0.2 entities@9.0.0 escape-goat@4.0.0
  escape-html@1.0.3 filenamify@7.0.3 handlebars@4.7.10 he@1.2.0 html-entities@2.6.3 html-escaper@3.0.3
  htmlescape@1.1.1 insane@2.6.2 jsdom@26.1.0 jsesc@3.1.0 lodash@4.18.1 markdown-it@15.2.2 moment@2.31.0
  node-esapi@0.0.1 pg@8.23.1 pg-format@1.0.4 sanitize-filename@1.6.5 sanitize-html@2.17.5 serialize-javascript@7.1.7
  shell-escape@0.2.0 shell-quote@1.12.1 shlex@3.0.1 slug@12.0.1 slugify@1.6.9 sqlstring@2.3.3 striptags@3.2.0
  validator@13.15.35 xss@1.0.17 xss-filters@1.2.7
run: node app.mjs
file: app.mjs
imports: |
  import net from 'node:net';
  import path from 'node:path';
  import querystring from 'node:querystring';
  import { sanitizeUrl } from '@braintree/sanitize-url';
  import dayjs from 'dayjs';
  import createPurifier from 'dompurify';
  import ejs from 'ejs';
  import * as entities from 'entities';
  import { htmlEscape } from 'escape-goat';
  import escapeHtml from 'escape-html';
  import filenamify from 'filenamify';
  import Handlebars from 'handlebars';
  import he from 'he';
  import * as htmlEntities from 'html-entities';
  import * as htmlEscaper from 'html-escaper';
  import htmlescape from 'htmlescape';
  import insane from 'insane';
  import { JSDOM } from 'jsdom';
  import jsesc from 'jsesc';
  import _ from 'lodash';
  import markdownIt from 'markdown-it';
  import moment from 'moment';
  import esapi from 'node-esapi';
  import pg from 'pg';
  import pgFormat from 'pg-format';
  import sanitizeFilename from 'sanitize-filename';
  import sanitizeHtml from 'sanitize-html';
  import serialize from 'serialize-javascript';
  import shellEscape from 'shell-escape';
  import shellQuote from 'shell-quote';
  import * as shlex from 'shlex';
  import slug from 'slug';
  import slugify from 'slugify';
  import sqlstring from 'sqlstring';
  import striptags from 'striptags';
  import validator from 'validator';
  import xss from 'xss';
  import filters from 'xss-filters';
  const purifier = createPurifier(new JSDOM('').window);
program: |
  import { readFileSync } from 'node:fs';
  const inputs = readFileSync(0, 'utf8').split('\n').slice(0, -1);
  for (const call of [CALLS])
    for (const x of inputs) try { console.log(String(call(x)).replaceAll('\n', ' ')); } catch { console.log('!'); }
call: (x) => CALL,
app: |
  import { execSync } from 'node:child_process';
  import fs from 'node:fs';
  import express from 'express';
  const app = express();
  const db = new pg.Pool();
  HANDLERS
handler: |
  app.get('/NAME', (req, res) => { const x = req.query.x; const y = CALL;
  SINKS
  });
sinks:
  xss: res.send(TEXT);
  sql_injection: db.query(TEXT);
  command_injection: execSync(TEXT);
  path_traversal: fs.unlinkSync(TEXT);
  open_redirect: res.redirect(TEXT);
text: BEFORE + y + AFTER
calls:
  - x
  - encodeURIComponent(x)
  - encodeURI(x)
  - escape(x)
  - btoa(x)
  - JSON.stringify(x)
  - "new URLSearchParams({ a: x }).toString()"
  - querystring.escape(x)
  - "querystring.stringify({ a: x })"
  - path.basename(x)
  - path.extname(x)
  - path.parse(x).name
  - "net.isIP(x) ? x : ''"
  - escapeHtml(x)
  - htmlEscape(x)
  - htmlEscaper.escape(x)
  - serialize(x)
  - htmlescape(x)
  - he.encode(x)
  - he.escape(x)
  - entities.encode(x)
  - entities.escape(x)
  - entities.encodeHTML(x)
  - entities.encodeXML(x)
  - entities.escapeUTF8(x)
  - htmlEntities.encode(x)
  - sanitizeHtml(x)
  - xss(x)
  - insane(x)
  - striptags(x)
  - purifier.sanitize(x)
  - filters.inHTMLData(x)
  - filters.inSingleQuotedAttr(x)
  - filters.inDoubleQuotedAttr(x)
  - filters.inUnQuotedAttr(x)
  - filters.uriInHTMLData(x)
  - filters.uriInDoubleQuotedAttr(x)
  - filters.uriComponentInSingleQuotedAttr(x)
  - esapi.encoder().encodeForHTML(x)
  - esapi.encoder().encodeForHTMLAttribute(x)
  - esapi.encoder().encodeForJavaScript(x)
  - esapi.encoder().encodeForCSS(x)
  - esapi.encoder().encodeForURL(x)
  - sanitizeUrl(x)
  - sanitizeFilename(x)
  - filenamify(x)
  - slugify(x)
  - "slugify(x, { strict: true })"
  - slug(x)
  - jsesc(x)
  - "jsesc(x, { isScriptContext: true })"
  - markdownIt().render(x)
  - markdownIt().renderInline(x)
  - dayjs(x).format()
  - moment(x, 'YYYY').format()
  - _.escape(x)
  - _.kebabCase(x)
  - _.snakeCase(x)
  - _.camelCase(x)
  - ejs.escapeXML(x)
  - Handlebars.escapeExpression(x)
  - shellQuote.quote([x])
  - shlex.quote(x)
  - shellEscape([x])
  - sqlstring.escape(x)
  - sqlstring.escapeId(x)
  - pg.escapeLiteral(x)
  - pg.escapeIdentifier(x)
  - pgFormat.literal(x)
  - pgFormat.ident(x)
  - validator.escape(x)
  - validator.whitelist(x, 'a-z')
  - validator.whitelist(x, '^a')
  - "validator.isSlug(x) ? x : ''"
  - "validator.isIP(x) ? x : ''"
  - "validator.isFQDN(x) ? x : ''"
  - "validator.isEmail(x) ? x : ''"
  - "validator.isURL(x) ? x : ''"
  - "validator.isDate(x) ? x : ''"
  - "validator.isISO8601(x) ? x : ''"
  - "validator.isSemVer(x) ? x : ''"
  - "validator.isAlphanumeric(x) ? x : ''"
  - "validator.isNumeric(x) ? x : ''"
