library: JavaScript access
language: javascript
checked:
  - "@clerk/express 2.1.70"
  - "@clerk/nextjs 7.10.0"
  - "@fastify/jwt 10.2.10"
  - "@nestjs/common 12.7.2"
  - "@nestjs/core 12.7.0"
  - "@nestjs/passport 12.0.2"
  - "@supabase/auth-js 2.109.0"
  - better-auth 1.7.30
  - connect-ensure-login 0.1.1
  - cookie-parser 1.4.7
  - elysia 1.4.32
  - express-basic-auth 1.2.1
  - express-jwt 8.5.1
  - express-oauth2-jwt-bearer 1.10.0
  - express-openid-connect 3.4.0
  - express-session 1.19.0
  - fastify 5.12.10
  - hono 4.13.28
  - http-assert 1.5.0
  - iron-session 8.0.4
  - koa 3.3.1
  - koa-compose 4.1.0
  - koa-jwt 4.0.4
  - koa-passport 6.0.0
  - next-auth 4.24.15
  - passport 0.7.0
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
