library: PHP access
language: php
checked:
  - laravel/framework 13.26.1
  - sensio/framework-extra-bundle 1ff71a3f17
  - spatie/laravel-permission 38e73b6bfe
  - symfony 5.4.53
  - symfony/security-http 7c7d2de02f
  - wordpress 6.1.17
access:
  hooks: [handle, process, <call>]
  before: [<constructor>, beforeFilter, beforeAction]
  aliases:
    auth: Illuminate.Auth.Middleware.Authenticate
    auth.basic: Illuminate.Auth.Middleware.AuthenticateWithBasicAuth
    verified: Illuminate.Auth.Middleware.EnsureEmailIsVerified
    can: Illuminate.Auth.Middleware.Authorize
    role: Spatie.Permission.Middleware.RoleMiddleware
    permission: Spatie.Permission.Middleware.PermissionMiddleware
  names:
    caller:
      - request.user
      - this.getUser
      - Auth.user
      - Auth.id
      - Auth.check
      - Auth.guard
      - Auth
      - auth
      - Security.getUser
      - TokenStorageInterface.getToken
      - Symfony.Component.Security.Http.Attribute.CurrentUser
      - wp_get_current_user
      - get_current_user_id
      - is_user_logged_in
    credential: [request.bearerToken]
    session: [_SESSION, request.session, request.getSession, session, Facades.Session, SessionInterface]
    request: [request, this.request]
    path: [request.getPathInfo]
    method: [request.method, request.getMethod]
    onward: [request.handle]
    signed_in:
      - Illuminate.Auth.Middleware.Authenticate
      - Illuminate.Auth.Middleware.AuthenticateWithBasicAuth
      - Illuminate.Auth.Middleware.EnsureEmailIsVerified
    privileged:
      - Illuminate.Auth.Middleware.Authorize
      - Spatie.Permission.Middleware.RoleMiddleware
      - Spatie.Permission.Middleware.PermissionMiddleware
      - Spatie.Permission.Middlewares.RoleMiddleware
      - Spatie.Permission.Middlewares.PermissionMiddleware
    expression: [IsGranted, Sensio.Bundle.FrameworkExtraBundle.Configuration.Security]
    asks:
      - this.isGranted
      - Security.isGranted
      - AuthorizationCheckerInterface.isGranted
      - Gate.allows
      - Gate.denies
      - Gate.check
      - current_user_can
    demands: [this.authorize, this.denyAccessUnlessGranted, Gate.authorize]
    refuses_if: [abort_if, throw_if]
    refuses_unless: [abort_unless, throw_unless]
