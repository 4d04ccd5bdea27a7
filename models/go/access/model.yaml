library: Go access
language: go
checked:
  - github.com/gin-contrib/sessions 1.0.4
  - github.com/gin-gonic/gin 1.13.0
  - github.com/go-chi/chi 5.5.0
  - github.com/go-chi/jwtauth 5.3.3
  - github.com/gofiber/contrib/jwt 1.1.2
  - github.com/gofiber/fiber 2.52.16
  - github.com/gorilla/sessions 1.4.0
  - github.com/labstack/echo 4.9.1
  - github.com/labstack/echo 4.16.6
  - github.com/labstack/echo-contrib 0.50.1
  - github.com/labstack/echo-jwt 4.4.0
access:
  returnsErrors: true
  hooks: [ServeHTTP]
  before: [Prepare]
  names:
    caller: [request.user, request.userID, github.com/go-chi/jwtauth.FromContext]
    credential: [request.BasicAuth]
    session:
      - github.com/gin-contrib/sessions.Default
      - github.com/gorilla/sessions.NewCookieStore.Get.Values
      - github.com/gorilla/sessions.CookieStore.Get.Values
      - github.com/gorilla/sessions.Store.Get.Values
      - github.com/gorilla/sessions.Session.Values
      - github.com/labstack/echo-contrib/session.Get.Values
    request: [request.Request, request.Context, request.WithContext, request.URL, this.Ctx]
    path: [request.Path, request.RequestURI, request.FullPath]
    method: [request.Method]
    onward: [request.ServeHTTP]
    refuses: [request.Abort]
    signed_in:
      - github.com/gin-gonic/gin.BasicAuth
      - github.com/labstack/echo/middleware.BasicAuth
      - github.com/labstack/echo/middleware.KeyAuth
      - github.com/labstack/echo/middleware.JWT
      - github.com/labstack/echo/middleware.JWTWithConfig
      - github.com/labstack/echo-jwt.JWT
      - github.com/labstack/echo-jwt.WithConfig
      - github.com/go-chi/chi/middleware.BasicAuth
      - github.com/go-chi/jwtauth.Authenticator
      - github.com/gofiber/contrib/jwt.New
      - github.com/gofiber/fiber/middleware/basicauth.New
      - github.com/gofiber/fiber/middleware/keyauth.New
