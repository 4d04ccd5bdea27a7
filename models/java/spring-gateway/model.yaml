library: Spring Cloud Gateway
language: java
types:
  org.springframework.cloud.gateway.route.builder.RouteLocatorBuilder:
    methods:
      routes: { returns: org.springframework.cloud.gateway.route.builder.RouteLocatorBuilder.Builder, flows: [] }
  org.springframework.cloud.gateway.route.builder.RouteLocatorBuilder.Builder:
    methods:
      route:
        {
          returns: this,
          flows: [],
          callbacks: { at: last, params: [org.springframework.cloud.gateway.route.builder.PredicateSpec] },
        }
  org.springframework.cloud.gateway.route.builder.PredicateSpec:
    distinct: true
    methods:
      "*": { returns: this, flows: [] }
      method: { returns: this, flows: [], accepts: args }
      path: { returns: this, route: { path: args, defaultMethod: ANY, byLibrary: true } }
