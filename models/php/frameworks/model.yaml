library: CodeIgniter, Yii, CakePHP and Drupal
language: php
checked: drupal 2b6b330687 # its form state alone
types:
  CI_Controller, CI_Model:
    properties:
      input: { returns: CI_Input }
      db: { returns: CI_DB }
  CI_Input:
    methods:
      get, get_post, post_get: { source: { in: query, name: arg0 } }
      post, input_stream: { source: { in: form, name: arg0 } }
      cookie: { source: { in: cookie, name: arg0 } }
      get_request_header, user_agent: { source: { in: header, name: arg0, text: true } }
  CI_DB, CodeIgniter.Database.BaseConnection:
    methods:
      query, simple_query, simpleQuery: { sink: { kind: sql_injection, at: arg0 } }
      where, or_where, orWhere, having: { returns: this, sink: { kind: sql_injection, at: arg0, depth: own } }
      escape: { tags: sql_quoted }
      escape_str, escapeString, escape_like_str: { tags: sql_escaped }
      "*": { returns: this, flows: [] }
  Config.Database:
    methods:
      connect: { returns: CodeIgniter.Database.BaseConnection }
  CodeIgniter.Controller, CodeIgniter.RESTful.ResourceController:
    properties:
      request: { returns: CodeIgniter.HTTP.IncomingRequest }
  CodeIgniter.HTTP.IncomingRequest:
    methods:
      getGet, getVar, getGetPost, getPostGet: { source: { in: query, name: arg0 } }
      getPost: { source: { in: form, name: arg0 } }
      getJSON, getJsonVar, getRawInput, getBody: { source: { in: body } }
      getCookie: { source: { in: cookie, name: arg0 } }
  Yii:
    properties:
      $app: { returns: yii.web.Application }
  yii.web.Application, yii.web.Controller:
    properties:
      request: { returns: yii.web.Request }
      db: { returns: yii.db.Connection }
    methods:
      getRequest: { returns: yii.web.Request }
      getDb: { returns: yii.db.Connection }
      redirect: { sink: { kind: open_redirect, at: arg0, depth: own } }
      render, renderPartial: { flows: [] }
  yii.web.Request:
    methods:
      get, getQueryParam, getQueryParams: { source: { in: query, name: arg0 } }
      post, getBodyParam, getBodyParams, getRawBody: { source: { in: form, name: arg0 } }
  yii.db.Connection:
    methods:
      createCommand: { sink: { kind: sql_injection, at: arg0 } }
      quoteValue: { tags: sql_quoted }
  yii.db.ActiveRecord, yii.db.Query:
    methods:
      findBySql, where, andWhere, orWhere, having:
        { returns: yii.db.Query, sink: { kind: sql_injection, at: arg0, depth: own } }
      "*": { returns: yii.db.Query, flows: [] }
  yii.helpers.Html:
    methods:
      encode: { encodes: xss, tags: [html_escaped, no_single_quote, no_double_quote] }
  Cake.Controller.Controller:
    properties:
      request: { returns: Cake.Http.ServerRequest }
    methods:
      getRequest: { returns: Cake.Http.ServerRequest }
      redirect: { sink: { kind: open_redirect, at: arg0, depth: own } }
  Cake.Http.ServerRequest:
    extends: Psr.Http.Message.ServerRequestInterface
    methods:
      getQuery: { source: { in: query, name: arg0 } }
      getData: { source: { in: form, name: arg0 } }
  Drupal:
    methods:
      request: { returns: Symfony.Component.HttpFoundation.Request }
      database: { returns: Drupal.Core.Database.Connection }
  Drupal.Core.Database.Connection:
    methods:
      query, queryRange: { sink: { kind: sql_injection, at: arg0 } }
  Drupal.Component.Utility.Html, Drupal.Component.Utility.Xss:
    methods:
      escape: { sanitises: { escapes: '<>"''' } }
      filter, filterAdmin: { sanitises: { markup: true } }
  Drupal.Core.Form.FormStateInterface:
    methods:
      getValue, getValues, getUserInput: { source: { in: form, name: arg0 } }
