library: cloud functions
language: javascript
checked: ["@cloudflare/workers-types 5.20261227.1", "@azure/functions 4.17.1", "@types/aws-lambda 8.10.165"]
conventions:
  - files: '\.[cm]?[jt]s$'
    exports:
      handler, lambdaHandler: { callbacks: { at: target, params: [aws-lambda.APIGatewayProxyEvent] } }
# A Cloudflare Worker's `fetch`.
signatures:
  - { names: ["^_?req(uest)?$", "^_?env$"], types: [fetch.IncomingRequest] }
types:
  aws-lambda.SQSEvent, aws-lambda.SNSEvent:
    properties:
      Records: { source: { kind: message } }
  "@azure/functions.app":
    methods:
      http, get, post, put, patch, deleteRequest:
        { callbacks: { at: arg1|arg1.handler, params: ["@azure/functions.HttpRequest"] }, flows: [] }
      storageQueue, serviceBusQueue, serviceBusTopic:
        { callbacks: { at: arg1.handler, params: [queue.Message] }, flows: [] }
  "@azure/functions.HttpRequest":
    extends: fetch.IncomingRequest
    properties:
      query: { returns: fetch.IncomingQuery }
      params: { source: { in: path, text: true } }
  aws-lambda.APIGatewayProxyEvent, aws-lambda.APIGatewayProxyEventV2, aws-lambda.APIGatewayEvent:
    properties:
      queryStringParameters, multiValueQueryStringParameters: { source: { in: query, text: true } }
      pathParameters: { source: { in: path, text: true } }
      headers: { source: { in: header, text: true } }
      body: { source: { in: body, text: true } }
  firebase-functions.https, firebase-functions/v1.https, firebase-functions/v2/https, firebase-functions/https:
    methods:
      onRequest: { callbacks: { at: last, params: [express.Request, express.Response] }, flows: [] }
  "@google-cloud/functions-framework":
    methods:
      http: { callbacks: { at: last, params: [express.Request, express.Response] }, flows: [] }
  "@vercel/node.VercelRequest":
    extends: next.NextApiRequest
  "@vercel/node.VercelResponse":
    extends: next.NextApiResponse
