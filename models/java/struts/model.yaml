library: Struts
language: java
checked: struts2-core 7.0.3
types:
  org.apache.struts2.ServletActionContext:
    methods:
      getRequest: { returns: javax.servlet.http.HttpServletRequest }
      getResponse: { returns: javax.servlet.http.HttpServletResponse }
      getServletContext: { returns: javax.servlet.ServletContext }
  com.opensymphony.xwork2.ActionContext, org.apache.struts2.ActionContext:
    methods:
      getContext: { returns: com.opensymphony.xwork2.ActionContext }
      getParameters: { source: { in: query, text: true } }
      getValueStack: { returns: com.opensymphony.xwork2.util.ValueStack }
  org.apache.struts.action.Action:
    overrides:
      execute: { callbacks: { at: target, params: [_, org.apache.struts.action.ActionForm] } }
  org.apache.struts.action.ActionForm:
    source: { in: form }
  org.apache.struts.action.ActionForward:
    call: { sink: { kind: path_traversal, at: arg0, text: '^[^?]*\0', confidence: Medium } }
  # The request sets an action's fields through their setters.
  org.apache.struts2.ActionSupport, com.opensymphony.xwork2.ActionSupport:
    properties:
      "*":
        source: { in: query, text: true }
        when: { at: return, type: java.lang.String }
        unless: { at: return, constant: true }
