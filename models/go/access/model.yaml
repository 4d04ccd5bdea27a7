library: Go access
language: go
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
