library: The JDK's HTTP server
language: java
types:
  com.sun.net.httpserver.HttpServer, com.sun.net.httpserver.HttpsServer:
    distinct: true
    methods:
      create: { returns: com.sun.net.httpserver.HttpServer }
      createContext:
        route: { path: arg0, handlers: arg1, defaultMethod: ANY }
        callbacks: { at: arg1, params: [com.sun.net.httpserver.HttpExchange] }
  com.sun.net.httpserver.HttpExchange:
    methods:
      getRequestURI: { returns: java.net.URI, source: { in: query, text: true } }
      getRequestHeaders: { source: { in: header, text: true } }
      getRequestBody: { returns: java.io.InputStream, source: { in: body } }
      getResponseBody: { returns: com.sun.net.httpserver.ResponseBody, flows: [] }
  com.sun.net.httpserver.ResponseBody:
    methods:
      write: { sink: { kind: xss, at: arg0, confidence: Medium } }
