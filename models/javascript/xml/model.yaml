library: the XML library
language: javascript
advice:
  xxe: Leave out the `noent` and `dtdload` options.
  xpath_injection: Use `xpath.parse` with a constant expression, and pass the values as its `variables`.
types:
  libxmljs, libxmljs2:
    methods:
      parseXml, parseXmlString, parseXmlAsync:
        - { returns: libxmljs.Document, flows: arg0 ~> return }
        - when: { at: arg1.noent|arg1.replaceEntities|arg1.dtdload, is: true }
          sink: { kind: xxe, at: arg0 }
  libxmljs.Document:
    methods:
      root: { returns: this, flows: this ~> return }
      find, get: { sink: { kind: xpath_injection, at: arg0, depth: own }, flows: this ~> return }
  libxml2-wasm.XmlDocument:
    methods:
      fromString, fromBuffer: { when: { at: arg1.option }, sink: { kind: xxe, at: arg0, confidence: Medium } }
  xpath:
    methods:
      select, select1, evaluate, parse: &select { sink: { kind: xpath_injection, at: arg0, depth: own } }
      useNamespaces: { returns: xpath.Select, flows: [] }
  xpath.Select:
    call: *select
  xpath.js:
    call: { sink: { kind: xpath_injection, at: arg1, depth: own } }
  xml2js, xml2js.Parser:
    methods:
      parseString, parseStringPromise: { flows: [arg0 ~> return, arg0 ~> last(1)], decodes: structure }
