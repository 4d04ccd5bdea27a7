library: Django REST framework
language: python
types:
  rest_framework.request.Request:
    extends: django.http.HttpRequest
    properties:
      data: { source: { in: body } }
      query_params: { source: { in: query, text: true } }
  rest_framework.decorators:
    methods:
      api_view, action: &takes_request { flows: [], callbacks: { at: target, params: [rest_framework.request.Request] } }
  rest_framework.views.APIView:
    extends: django.views.View
    properties:
      request: { returns: rest_framework.request.Request }
    methods:
      get_object, get_queryset: { source: { kind: stored } }
      get_serializer: &serializer { returns: rest_framework.serializers.Serializer, flows: 'data= ~> return.validated_data|return.data', clears: mass_assignment }
    overrides:
      get, post, put, patch, delete, list, create, retrieve, update, partial_update, destroy: *takes_request
      perform_create, perform_update: { callbacks: { at: target, params: [rest_framework.BoundSerializer] } }
  ? rest_framework.generics.GenericAPIView, rest_framework.generics.ListAPIView, rest_framework.generics.CreateAPIView,
    rest_framework.generics.RetrieveAPIView, rest_framework.generics.UpdateAPIView, rest_framework.generics.DestroyAPIView,
    rest_framework.generics.ListCreateAPIView, rest_framework.generics.RetrieveUpdateAPIView, rest_framework.generics.RetrieveDestroyAPIView,
    rest_framework.generics.RetrieveUpdateDestroyAPIView, rest_framework.viewsets.ViewSet, rest_framework.viewsets.GenericViewSet,
    rest_framework.viewsets.ModelViewSet, rest_framework.viewsets.ReadOnlyModelViewSet
  : extends: rest_framework.views.APIView
  rest_framework.routers.DefaultRouter, rest_framework.routers.SimpleRouter:
    distinct: true
    properties:
      urls: { returns: this }
    methods:
      register: { route: { path: arg0|prefix=, handlers: arg1|viewset=, parameters: { in: path, text: true, skip: 1 } } }
  rest_framework.response:
    methods:
      Response: { flows: [] }
  rest_framework.serializers.Serializer, rest_framework.serializers.ModelSerializer, rest_framework.serializers.HyperlinkedModelSerializer:
    call: { flows: 'data= ~> return.validated_data|return.data', clears: mass_assignment }
    methods:
      is_valid: { flows: [] }
      save: { writes: true, source: { kind: stored } }
    overrides:
      create, validate: { callbacks: { at: target, params: [rest_framework.ValidatedData] } }
      update: { callbacks: { at: target, params: [_, rest_framework.ValidatedData] } }
  rest_framework.BoundSerializer:
    extends: rest_framework.serializers.Serializer
    properties:
      validated_data, data: { source: &validated { in: body, clears: [mass_assignment, nosql_injection] } }
  rest_framework.ValidatedData:
    source: *validated
  ninja.NinjaAPI, ninja.Router:
    distinct: true
    methods:
      get, post, put, patch, delete:
        route: { path: arg0|path=, parameters: { in: query, skip: 1 } }
        callbacks: { at: target, params: [django.http.HttpRequest] }
      add_router: { mount: { prefix: arg0|prefix=, routers: arg1|router= } }
    properties:
      urls: { returns: this }
