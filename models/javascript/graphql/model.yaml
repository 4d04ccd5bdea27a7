library: GraphQL
language: javascript
types:
  # A schema fixes the shape of each argument, so none can be an unexpected object.
  graphql.Arguments:
    source: { in: body, text: true, clears: mass_assignment }
  ? "@apollo/server.ApolloServer, apollo-server.ApolloServer, apollo-server-express.ApolloServer,
    apollo-server-koa.ApolloServer, apollo-server-lambda.ApolloServer, graphql-yoga.createSchema,
    graphql-yoga.GraphQLServer, @graphql-tools/schema.makeExecutableSchema, graphql-tools.makeExecutableSchema,
    apollo-server.makeExecutableSchema, apollo-server-express.makeExecutableSchema, @apollo/subgraph.buildSubgraphSchema"
  : call:
      flows: []
      callbacks: { at: "arg0.resolvers[]|arg0.resolvers[][]", params: [_, graphql.Arguments] }
  graphql.GraphQLObjectType:
    call:
      flows: []
      callbacks: { at: "arg0.fields[].resolve|arg0.fields()[].resolve", params: [_, graphql.Arguments] }
  express-graphql, express-graphql.graphqlHTTP, graphql-http/lib/use/express.createHandler, graphql.graphql:
    call:
      flows: []
      callbacks: { at: "arg0.rootValue[]|arg0().rootValue[]", params: [graphql.Arguments] }
  "@nestjs/graphql.Args, type-graphql.Arg, type-graphql.Args":
    call: { source: { in: body, name: arg0, text: true, clears: mass_assignment } }
