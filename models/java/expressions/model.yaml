library: Expression languages
language: java
advice:
  code_injection: >-
    Keep the expression constant and pass input as a variable. Evaluate SpEL with a `SimpleEvaluationContext`.
types:
  org.springframework.expression.ExpressionParser, org.springframework.expression.spel.standard.SpelExpressionParser:
    methods:
      parseExpression, parseRaw: { returns: org.springframework.expression.Expression, flows: arg0 ~> return }
  org.springframework.expression.Expression:
    methods:
      getValue, setValue, getValueType:
        sink: { kind: code_injection, at: this }
        unless: { at: arg0, type: org.springframework.expression.spel.support.SimpleEvaluationContext }
  org.springframework.expression.spel.support.SimpleEvaluationContext:
    methods:
      "*": { returns: org.springframework.expression.spel.support.SimpleEvaluationContext, flows: [] }
  ognl.Ognl, org.apache.commons.ognl.Ognl, com.opensymphony.xwork2.ognl.OgnlUtil:
    methods:
      getValue, setValue: &evaluates { sink: { kind: code_injection, at: arg0 } }
  com.opensymphony.xwork2.util.ValueStack:
    methods:
      findValue, findString, setValue: *evaluates
  org.mvel2.MVEL:
    methods:
      eval, evalToString, evalToBoolean, executeExpression: *evaluates
  javax.el.ELProcessor:
    methods:
      eval, getValue, setValue: *evaluates
  javax.el.ExpressionFactory:
    methods:
      newInstance: { returns: javax.el.ExpressionFactory }
      createValueExpression, createMethodExpression:
        &evaluates-second { sink: { kind: code_injection, at: arg1, depth: own } }
  javax.validation.ConstraintValidatorContext:
    methods:
      buildConstraintViolationWithTemplate: *evaluates
  javax.validation.ConstraintValidator:
    overrides:
      isValid: { callbacks: { at: target, params: [javax.validation.ConstraintValidator.Value] } }
  javax.validation.ConstraintValidator.Value:
    source: { in: body }
  org.apache.commons.jexl3.JexlBuilder:
    methods:
      "*": { returns: this }
      create: { returns: org.apache.commons.jexl3.JexlEngine }
  org.apache.commons.jexl3.JexlEngine, org.apache.commons.jexl2.JexlEngine:
    methods:
      createExpression, createScript: *evaluates
  groovy.lang.GroovyShell, groovy.lang.GroovyClassLoader, bsh.Interpreter, org.python.util.PythonInterpreter:
    methods:
      evaluate, parse, run, parseClass, eval, exec: *evaluates
  groovy.util.Eval:
    methods:
      me, x, xy, xyz: { sink: { kind: code_injection, at: last } }
  org.mozilla.javascript.Context, org.graalvm.polyglot.Context:
    methods:
      enter, create: { returns: org.mozilla.javascript.Context }
      evaluateString, evaluateReader: *evaluates-second
      eval: { sink: { kind: code_injection, at: last } }
  com.googlecode.aviator.AviatorEvaluator, com.ql.util.express.ExpressRunner:
    methods:
      execute, compile, exec: *evaluates
  org.apache.commons.jxpath.JXPathContext:
    methods:
      newContext: { returns: org.apache.commons.jxpath.JXPathContext }
      getValue, iterate, selectNodes, selectSingleNode: *evaluates
