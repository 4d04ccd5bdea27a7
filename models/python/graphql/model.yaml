library: Graphene, Strawberry and Ariadne
language: python
types:
  graphql.Argument:
    source: { in: body, clears: nosql_injection }
  graphene.ObjectType, graphene.Mutation, graphene.relay.ClientIDMutation, graphene_django.DjangoObjectType:
    overrides:
      # The parent value is the receiver. `info` follows it, and then the field's arguments.
      mutate, mutate_and_get_payload, resolve_*:
        callbacks:
          {
            at: target,
            params: [_, graphql.Argument, graphql.Argument, graphql.Argument, graphql.Argument, graphql.Argument],
          }
  strawberry:
    methods:
      field, mutation, subscription:
        flows: []
        callbacks:
          {
            at: target|resolver=,
            params: [graphql.Argument, graphql.Argument, graphql.Argument, graphql.Argument, graphql.Argument],
          }
  ariadne.ObjectType, ariadne.QueryType, ariadne.MutationType:
    methods:
      field, set_field:
        flows: []
        callbacks:
          { at: target|arg1, params: [_, _, graphql.Argument, graphql.Argument, graphql.Argument, graphql.Argument] }
