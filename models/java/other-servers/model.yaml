library: Netty, Stapler, Play, AWS Lambda or a language model's tools
language: java
checked: [play 3.0.6, aws-lambda-java-events 3.14.0, spring-ai-model 1.0.0, langchain4j-core 1.0.0]
types:
  io.netty.handler.codec.http.HttpRequest, io.netty.handler.codec.http.FullHttpRequest:
    methods:
      uri, getUri: { source: { in: path, text: true } }
      headers: { source: { in: header, text: true } }
      content: { source: { in: body } }
  io.netty.handler.codec.http.QueryStringDecoder:
    call: { flows: arg0 ~> return }
    methods:
      path, parameters: { flows: this ~> return, decodes: all }
  org.kohsuke.stapler.StaplerRequest, org.kohsuke.stapler.StaplerRequest2:
    extends: javax.servlet.http.HttpServletRequest
    methods:
      getRestOfPath: { source: { in: path, text: true } }
      getSubmittedForm: { source: { in: form } }
  org.kohsuke.stapler.StaplerResponse, org.kohsuke.stapler.StaplerResponse2:
    extends: javax.servlet.http.HttpServletResponse
    methods:
      sendRedirect2: { sink: { kind: open_redirect, at: arg0, depth: own } }
  org.kohsuke.stapler.QueryParameter:
    call: { source: { in: query, name: arg0|value=, text: true } }
  # A model chooses a tool's arguments, and what it has read may have chosen them for it.
  org.springframework.ai.tool.annotation.ToolParam:
    call: { source: { in: body } }
  org.springframework.ai.tool.annotation.Tool, dev.langchain4j.agent.tool.Tool:
    call: { callbacks: { at: target, params: [tool.Argument, tool.Argument, tool.Argument, tool.Argument] } }
  tool.Argument:
    source: { in: body }
  play.mvc.Http.Request, play.mvc.Http.RequestHeader:
    methods:
      queryString, getQueryString: { source: { in: query, name: arg0, text: true } }
      header, headers, getHeaders: { source: { in: header, name: arg0, text: true } }
      cookie, getCookie, cookies: { source: { in: cookie, name: arg0, text: true } }
      body: { source: { in: body } }
  play.mvc.Results, play.mvc.Controller:
    methods:
      redirect, found, seeOther: { sink: { kind: open_redirect, at: arg0, depth: own } }
  ? com.amazonaws.services.lambda.runtime.events.APIGatewayProxyRequestEvent,
    com.amazonaws.services.lambda.runtime.events.APIGatewayV2HTTPEvent,
    com.amazonaws.services.lambda.runtime.events.ApplicationLoadBalancerRequestEvent
  : methods:
      getQueryStringParameters, getMultiValueQueryStringParameters, getRawQueryString:
        { source: { in: query, text: true } }
      getPathParameters: { source: { in: path, text: true } }
      getHeaders, getMultiValueHeaders: { source: { in: header, text: true } }
      getCookies: { source: { in: cookie, text: true } }
      getBody: { source: { in: body, text: true } }
