library: go-restful, Iris, Hertz, go-zero, AWS Lambda or an MCP server
language: go
checked: [github.com/modelcontextprotocol/go-sdk 1.9.1, github.com/aws/aws-lambda-go 1.55.1]
types:
  github.com/emicklei/go-restful.Request:
    properties:
      Request: { returns: net/http.Request }
    methods:
      PathParameter, PathParameters: &path { source: { in: path, name: arg0, text: true } }
      QueryParameter, QueryParameters: &query { source: { in: query, name: arg0, text: true } }
      HeaderParameter: &header { source: { in: header, name: arg0, text: true } }
      BodyParameter: &form { source: { in: form, name: arg0, text: true } }
      ReadEntity: &binds { source: { in: body, into: arg0 } }
  github.com/emicklei/go-restful.Response:
    extends: net/http.ResponseWriter
  github.com/kataras/iris.Context:
    methods:
      Request: { returns: net/http.Request, flows: [] }
      URLParam, URLParamDefault, URLParamTrim: *query
      FormValue, PostValue: *form
      GetHeader: *header
      Params: { source: { in: path, text: true } }
      ReadJSON, ReadForm, ReadQuery, ReadBody: *binds
      HTML: { sink: { kind: xss, at: args } }
      Redirect: { sink: { kind: open_redirect, at: arg0 } }
      ServeFile, SendFile: &sends { sink: { kind: path_traversal, at: arg0 } }
  github.com/cloudwego/hertz/pkg/app.RequestContext:
    methods:
      Param: *path
      Query, DefaultQuery: *query
      PostForm, DefaultPostForm, FormValue: *form
      GetHeader: *header
      Bind, BindJSON, BindQuery, BindAndValidate: *binds
      Redirect: { sink: { kind: open_redirect, at: arg1 } }
      File, FileAttachment: *sends
  github.com/zeromicro/go-zero/rest/httpx:
    methods:
      Parse, ParseForm, ParseJsonBody, ParsePath: { source: { in: body, into: arg1 } }
  # A model chooses a tool's arguments, and what it has read may have chosen them for it.
  github.com/mark3labs/mcp-go/mcp.CallToolRequest:
    properties:
      Params: { source: { in: body } }
    methods:
      GetString, RequireString, GetStringSlice, RequireStringSlice, GetArguments:
        source: { in: body, name: arg0, text: true }
      BindArguments: *binds
  github.com/modelcontextprotocol/go-sdk/mcp:
    methods:
      AddTool: { callbacks: { at: arg2, params: [_, _, mcp.Arguments] }, flows: [] }
  mcp.Arguments:
    source: { in: body, text: true }
  github.com/modelcontextprotocol/go-sdk/mcp.CallToolRequest:
    properties:
      Params: { source: { in: body } }
  ? github.com/aws/aws-lambda-go/events.APIGatewayProxyRequest, github.com/aws/aws-lambda-go/events.APIGatewayV2HTTPRequest,
    github.com/aws/aws-lambda-go/events.LambdaFunctionURLRequest, github.com/aws/aws-lambda-go/events.ALBTargetGroupRequest
  : properties:
      QueryStringParameters, MultiValueQueryStringParameters: { source: { in: query, text: true } }
      PathParameters: { source: { in: path, text: true } }
      Headers: { source: { in: header, text: true } }
      Body: { source: { in: body, text: true } }
