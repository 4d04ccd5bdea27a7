library: Java access
language: java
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
