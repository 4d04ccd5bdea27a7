library: PrestaShop, Joomla, ThinkPHP or Magento
language: php
checked: magento2 05da4bc1dc # its request alone
types:
  Tools:
    methods:
      getValue, getAllValues: { source: { in: query, name: arg0 } }
      safeOutput, htmlentitiesUTF8: { flows: arg0 ~> return, encodes: xss, tags: html_escaped }
  Db:
    methods:
      getInstance: { returns: Db, flows: [] }
      executeS, getRow, getValue: { source: { kind: stored }, sink: &sql { kind: sql_injection, at: arg0 } }
      execute, query: { sink: *sql }
      delete: { writes: true, sink: { kind: sql_injection, at: arg1 } }
      update: { writes: true, sink: { kind: sql_injection, at: arg2, depth: own } }
      escape: &escapes { flows: arg0 ~> return, tags: sql_escaped }
  php:
    methods:
      psql: *escapes
      # For a name between backticks.
      bqsql: { flows: arg0 ~> return, clears: sql_injection }

  JFactory, Joomla.CMS.Factory:
    methods:
      getApplication: { returns: Joomla.CMS.Application.CMSApplication, flows: [] }
      getDbo: { returns: Joomla.Database.DatabaseInterface, flows: [] }
  Joomla.CMS.Application.CMSApplication, Joomla.CMS.MVC.Controller.BaseController, JControllerLegacy:
    properties:
      input: { returns: Joomla.Input.Input }
    methods:
      getInput: { returns: Joomla.Input.Input, flows: [] }
  Joomla.Input.Input, JInput:
    properties:
      get, post, request, json: { returns: Joomla.Input.Input }
    methods:
      # The default filter leaves only letters, digits, dots, dashes and underscores.
      get:
        - flows: []
        - { source: &raw { in: query, name: arg0 }, when: { at: arg2, matches: ^(raw|array)$ } }
        - { source: &tagless { in: query, name: arg0, clears: xss }, when: { at: arg2, matches: ^(string|html)$ } }
      getRaw: { source: *raw }
      getString, getHtml: { source: *tagless }
      "*": { flows: [] }
  Joomla.Database.DatabaseInterface, Joomla.Database.DatabaseDriver:
    methods:
      setQuery: { returns: this, sink: *sql }
      getQuery, createQuery: { returns: Joomla.Database.QueryInterface, flows: [] }
      quote, q, quoteName, qn: { tags: sql_quoted }
      escape: *escapes
  Joomla.Database.QueryInterface:
    methods:
      select, from, where, having, order, group, set, values: { returns: this, sink: *sql }
      "*": { returns: this, flows: [] }

  think.Request, think.facade.Request:
    methods:
      instance: { returns: think.Request, flows: [] }
      param, get, request, only: { source: { in: query, name: arg0 } }
      post, put: { source: { in: form, name: arg0 } }
      header, cookie: { source: { in: header, name: arg0, text: true } }
  think.Controller:
    properties:
      request: { returns: think.Request }
  think.Db, think.facade.Db, think.db.Query:
    methods:
      query, execute, raw, whereRaw, orderRaw, fieldRaw: { returns: think.db.Query, sink: *sql }
      # Text alone is SQL; with a value, the first argument is a column.
      where, whereOr:
        - { returns: think.db.Query, flows: [] }
        - { sink: { kind: sql_injection, at: arg0, depth: own, text: '[^\x00]' }, when: { arguments: 1 } }
      "*": { returns: think.db.Query, flows: [] }

  Magento.Framework.App.Action.Action, Magento.Framework.App.Action.AbstractAction, Magento.Backend.App.Action:
    methods:
      getRequest: { returns: Magento.Framework.App.RequestInterface, flows: [] }
  Magento.Framework.App.RequestInterface, Magento.Framework.App.Request.Http:
    methods:
      getParam, getParams: { source: { in: query, name: arg0 } }
      getCookie: { source: { in: cookie, name: arg0, text: true } }
