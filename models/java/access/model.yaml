library: Java access
language: java
checked:
  - aspectjrt 1.9.24
  - jakarta.annotation-api 3.0.0
  - jakarta.servlet-api 6.1.0
  - jakarta.ws.rs-api 4.0.0
  - quarkus-security 2.2.1
  - shiro-core 2.0.5
  - spring-security-core 6.5.5
  - spring-web 6.2.11
  - spring-webmvc 6.2.11
access:
  hooks: [preHandle, doFilterInternal, doFilter]
  names:
    caller:
      - request.getUserPrincipal
      - request.getRemoteUser
      - request.principal
      - java.security.Principal
      - org.springframework.security.core.Authentication
      - AuthenticationPrincipal
      - SecurityContextHolder.getContext.getAuthentication
      - SecurityContext.getAuthentication
      - SecurityContext.getUserPrincipal
      - ReactiveSecurityContextHolder.getContext
      - SecurityUtils.getSubject
      - SessionAttribute
    session: [request.getSession, HttpSession]
    request:
      [request.getRequest, RequestContextHolder.getRequestAttributes, RequestContextHolder.currentRequestAttributes]
    path: [request.getRequestURI, request.getServletPath]
    method: [request.getMethod]
    onward: [request.doFilter, request.proceed]
    public: [PermitAll]
    signed_in: [RequiresAuthentication, RequiresUser, io.quarkus.security.Authenticated]
    privileged: [Secured, RolesAllowed, DenyAll, RequiresRoles, RequiresPermissions]
    expression: [PreAuthorize, PostAuthorize]
    asks: [request.isUserInRole, SecurityContext.isUserInRole]
    demands: [SecurityUtils.getSubject.checkPermission, SecurityUtils.getSubject.checkRole]
    reads_metadata:
      - HandlerMethod.getMethodAnnotation
      - HandlerMethod.hasMethodAnnotation
      - HandlerMethod.getMethod.getAnnotation
      - HandlerMethod.getMethod.isAnnotationPresent
      - Method.getAnnotation
      - Method.isAnnotationPresent
