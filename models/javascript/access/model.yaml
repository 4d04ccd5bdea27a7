library: JavaScript access
language: javascript
access:
  hooks: [canActivate, use, handle]
  options: [onRequest, preParsing, preValidation, preHandler, beforeHandle]
  names:
    caller:
      - request.user
      - request.auth
      - request.isAuthenticated
      - request.currentUser
      - request.oidc
      - next-auth.getServerSession
      - next-auth.next.getServerSession
      - next-auth.jwt.getToken
      - next-auth.react.getSession
      - "@clerk/nextjs/server.auth"
      - "@clerk/nextjs/server.currentUser"
      - "@clerk/express.getAuth"
      - auth.getUser
      - api.getSession
    credential: [request.signedCookies]
    session: [request.session, "@nestjs/common.Session", iron-session.getIronSession]
    request:
      - request.state
      - request.locals
      - request.request
      - request.req
      - request.ctx
      - request.raw
      - request.context
      - request.var
      - request.switchToHttp
      - request.getRequest
      - request.nextUrl
      - "@nestjs/common.Req"
      - "@nestjs/common.Request"
    path: [request.path, request.url, request.originalUrl, request.pathname]
    method: [request.method]
    signs_in: [request.login, request.logIn]
    signed_in:
      - passport.authenticate
      - koa-passport.authenticate
      - "@nestjs/passport.AuthGuard"
      - express-jwt
      - express-jwt.expressjwt
      - express-basic-auth
      - express-oauth2-jwt-bearer.auth
      - express-openid-connect.requiresAuth
      - connect-ensure-login.ensureLoggedIn
      - koa-jwt
      - hono/jwt.jwt
      - hono/bearer-auth.bearerAuth
      - hono/basic-auth.basicAuth
      - "@clerk/express.requireAuth"
    privileged: [express-oauth2-jwt-bearer.requiredScopes]
    demands_login: [request.jwtVerify]
    refuses_unless: [request.assert, http-assert]
    combines: ["@nestjs/common.UseGuards", "@nestjs/common.applyDecorators", koa-compose]
    supplies: ["@nestjs/common.createParamDecorator"]
    sets_metadata: ["@nestjs/common.SetMetadata"]
    reads_metadata:
      - "@nestjs/core.Reflector.get"
      - "@nestjs/core.Reflector.getAllAndOverride"
      - "@nestjs/core.Reflector.getAllAndMerge"
