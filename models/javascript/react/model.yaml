library: React
language: javascript
inBrowser: true
advice:
  xss: Render the value as a child, which React escapes, or pass it through `DOMPurify.sanitize` first.
types:
  # The front end turns a built-in tag into a call of `JSX.tag`, and each attribute into an assignment.
  JSX:
    methods:
      a, form, iframe, embed, object, script: { returns: JSX.Loader }
      "*": { returns: JSX.Element }
  JSX.Element:
    setters:
      dangerouslySetInnerHTML: { sink: { kind: xss, at: arg0.__html } }
      innerHTML, v-html, domPropsInnerHTML, srcDoc: { sink: { kind: xss, at: arg0 } }
  JSX.Loader:
    extends: JSX.Element
    setters:
      href, action, src, data:
        { sink: { kind: xss, at: arg0, depth: own, context: link, text: '^\x00*$', confidence: Medium } }
  react, React, preact, preact/hooks:
    methods:
      createElement, h:
        - flows: []
        - when: { at: arg1.dangerouslySetInnerHTML }
          sink: { kind: xss, at: arg1.dangerouslySetInnerHTML.__html }
      useState: { flows: "arg0|arg0() -> return[]" }
      useMemo: { flows: arg0() -> return }
      useCallback, memo, forwardRef, useDeferredValue, use: { flows: arg0 -> return }
      useRef: { flows: arg0 -> return.current }
      useEffect, useLayoutEffect: { flows: [] }
  react-dom/server:
    methods:
      renderToString, renderToStaticMarkup: { flows: [] }
  html-react-parser:
    call: { sink: { kind: xss, at: arg0, confidence: Medium } }
  react-router, react-router-dom, @remix-run/react:
    methods:
      useParams: { source: { kind: browser, text: true } }
      useSearchParams: { source: { kind: browser, text: true, into: "return[0]" } }
      useLocation: { returns: location }
      redirect, redirectDocument: { sink: { kind: open_redirect, at: arg0 } }
