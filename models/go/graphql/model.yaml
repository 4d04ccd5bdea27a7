library: GraphQL and RPC for Go
language: go
types:
  github.com/graphql-go/graphql.ResolveParams:
    properties:
      Args: { source: { in: body } }
  connectrpc.com/connect.Request, github.com/bufbuild/connect-go.Request:
    properties:
      Msg: { source: { in: body, text: true } }
    methods:
      Header: { returns: net/http.RequestHeader }
  google.golang.org/grpc/metadata:
    methods:
      FromIncomingContext, ValueFromIncomingContext: { source: { in: header, text: true } }
  github.com/aws/aws-lambda-go/events.APIGatewayProxyRequest, github.com/aws/aws-lambda-go/events.APIGatewayV2HTTPRequest:
    properties:
      QueryStringParameters, MultiValueQueryStringParameters: { source: { in: query, text: true } }
      PathParameters: { source: { in: path, text: true } }
      Headers: { source: { in: header, text: true } }
      Body: { source: { in: body } }
  gqlgen.Argument:
    source: { in: body }
conventions:
  # gqlgen gives its resolver types these names.
  - files: '[rR]esolvers?[^/]*\.go$|(^|/)(graph|graphql|resolvers?)/'
    exports:
      methods of queryResolver, methods of mutationResolver, methods of subscriptionResolver:
        callbacks:
          {
            at: target,
            params: [_, gqlgen.Argument, gqlgen.Argument, gqlgen.Argument, gqlgen.Argument, gqlgen.Argument],
          }
