library: Python access
language: python
checked:
  - aiohttp-session 2.12.1
  - django 5.2.20
  - djangorestframework 3.18.3
  - fastapi 0.170.4
  - flask 3.1.3
  - flask-httpauth 4.8.1
  - flask-jwt-extended 4.7.4
  - flask-login 0.6.3
  - flask-security 5.9.2
  - quart 0.22.0
  - tornado 6.6.2
access:
  hooks: [has_permission, process_request, process_view, dispatch, <call>, __call__]
  before: [dispatch, dispatch_request, initial, prepare, test_func]
  options: [permission_classes, decorators, method_decorators, dependencies]
  names:
    caller:
      - request.user
      - request.auth
      - this.current_user
      - flask_login.current_user
      - flask_security.current_user
      - flask_jwt_extended.current_user
      - flask_jwt_extended.get_current_user
      - flask_jwt_extended.get_jwt_identity
      - flask_jwt_extended.get_jwt
      - django.contrib.auth.get_user
    credential: [request.authorization]
    session: [request.session, flask.session, quart.session, aiohttp_session.get_session]
    request: [this.request, request.state, request.url, flask.g, quart.g, flask.request, quart.request]
    path: [request.path, request.path_info]
    endpoint: [request.endpoint]
    method: [request.method]
    onward: [this.get_response]
    signs_in: [flask_login.login_user, django.contrib.auth.login]
    public: [rest_framework.permissions.AllowAny, django.contrib.auth.decorators.login_not_required]
    signed_in:
      - flask_login.login_required
      - flask_login.fresh_login_required
      - flask_security.login_required
      - flask_security.auth_required
      - flask_security.auth_token_required
      - flask_jwt_extended.jwt_required
      - flask_httpauth.HTTPBasicAuth.login_required
      - flask_httpauth.HTTPTokenAuth.login_required
      - django.contrib.auth.decorators.login_required
      - django.contrib.auth.mixins.LoginRequiredMixin
      - django.contrib.auth.middleware.LoginRequiredMiddleware
      - rest_framework.permissions.IsAuthenticated
      - rest_framework.permissions.DjangoModelPermissions
      - rest_framework.permissions.DjangoObjectPermissions
      # These refuse a request without a credential. Whether the app then verifies it is not read.
      - fastapi.security.OAuth2PasswordBearer
      - fastapi.security.OAuth2AuthorizationCodeBearer
      - fastapi.security.HTTPBearer
      - fastapi.security.HTTPBasic
      - fastapi.security.APIKeyHeader
      - fastapi.security.APIKeyCookie
      - fastapi.security.APIKeyQuery
      - tornado.web.authenticated
    signed_in_to_write:
      - rest_framework.permissions.IsAuthenticatedOrReadOnly
      - rest_framework.permissions.DjangoModelPermissionsOrAnonReadOnly
    privileged:
      - flask_security.roles_required
      - flask_security.roles_accepted
      - flask_security.permissions_required
      - django.contrib.auth.decorators.permission_required
      - django.contrib.auth.mixins.PermissionRequiredMixin
      - django.contrib.admin.views.decorators.staff_member_required
      - rest_framework.permissions.IsAdminUser
    tests: [django.contrib.auth.decorators.user_passes_test]
    demands: [this.check_object_permissions]
    demands_login: [flask_jwt_extended.verify_jwt_in_request]
    refuses: [this.handle_no_permission]
    depends: [fastapi.Depends, fastapi.Security, fastapi.params.Depends]
    combines: [rest_framework.decorators.permission_classes, django.utils.decorators.method_decorator]
