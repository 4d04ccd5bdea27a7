library: GraphQL for Java
language: java
types:
  org.springframework.graphql.data.method.annotation.Argument, com.netflix.graphql.dgs.InputArgument, org.eclipse.microprofile.graphql.Name:
    call: { source: { in: body, name: arg0|value=|name= } }
  graphql.schema.DataFetchingEnvironment, com.netflix.graphql.dgs.DgsDataFetchingEnvironment:
    methods:
      getArgument, getArgumentOrDefault: { source: { in: body, name: arg0 } }
      getArguments, getVariables: { source: { in: body } }
  graphql.schema.idl.RuntimeWiring:
    methods:
      newRuntimeWiring: { returns: graphql.schema.idl.RuntimeWiring.Builder }
  graphql.schema.idl.RuntimeWiring.Builder:
    methods:
      "*": { returns: this }
      type: { returns: this, callbacks: { at: arg1, params: [graphql.schema.idl.TypeRuntimeWiring] } }
  graphql.schema.idl.TypeRuntimeWiring:
    methods:
      newTypeWiring: { returns: graphql.schema.idl.TypeRuntimeWiring }
      dataFetcher, defaultDataFetcher:
        { returns: this, callbacks: { at: last, params: [graphql.schema.DataFetchingEnvironment] } }
