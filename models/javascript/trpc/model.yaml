library: tRPC
language: javascript
types:
  "@trpc/server.initTRPC":
    properties:
      procedure: { returns: "@trpc/server.Procedure" }
    methods:
      context, meta, create: { returns: this, flows: [] }
  "@trpc/server.Procedure":
    methods:
      input, output, use, meta: { returns: this, flows: [] }
      query, mutation, subscription: { callbacks: { at: arg0, params: ["@trpc/server.Options"] }, flows: [] }
  "@trpc/server.Options":
    properties:
      input: { source: { in: body, text: true, clears: mass_assignment } }
