library: cloud functions
language: javascript
conventions:
  - files: '\.[cm]?[jt]s$'
    exports:
      handler, lambdaHandler: { callbacks: { at: target, params: [aws-lambda.APIGatewayProxyEvent] } }
types:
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
