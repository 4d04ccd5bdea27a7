library: gRPC
language: javascript
checked: "@connectrpc/connect 2.4.1"
types:
  "@grpc/grpc-js.Server, grpc.Server":
    methods:
      addService: { callbacks: { at: "arg1[]", params: ["@grpc/grpc-js.ServerUnaryCall"] }, flows: [] }
  "@grpc/grpc-js.ServerUnaryCall, @grpc/grpc-js.ServerWritableStream":
    properties:
      request: { source: { in: body, text: true } }
      metadata: { source: { in: header, text: true } }
  "@connectrpc/connect.ConnectRouter":
    methods:
      service: { returns: this, callbacks: { at: "arg1[]", params: [grpc.Message] }, flows: [] }
      rpc: { returns: this, callbacks: { at: arg1, params: [grpc.Message] }, flows: [] }
  grpc.Message:
    source: { in: body, text: true }
