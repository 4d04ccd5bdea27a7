library: Java XML
language: java
advice:
  xxe: >-
    Set the feature `http://apache.org/xml/features/disallow-doctype-decl` on the factory; for StAX set
    `SUPPORT_DTD` to false; for transformers and schemas set `ACCESS_EXTERNAL_DTD` to the empty string.
  xpath_injection: Write `$name` in the expression and supply the value through an `XPathVariableResolver`.
  code_injection: Compile only your own stylesheets. XSLT can call Java methods.
types:
  javax.xml.Configurable:
    distinct: true
    methods:
      setFeature:
        - marks: no_entities
          when: [{ at: arg0, matches: "disallow-doctype-decl|secure.processing" }, { at: arg1, is: [true, "TRUE"] }]
        - marks: no_entities
          when: [{ at: arg0, matches: external-general-entities }, { at: arg1, is: [false, "FALSE"] }]
      setProperty, setAttribute:
        - marks: no_entities
          when:
            [{ at: arg0, matches: "support_?dtd|supporting_?external_?entities" }, { at: arg1, is: [false, "FALSE"] }]
        - marks: no_entities
          when: [{ at: arg0, matches: "access_?external_?dtd" }, { at: arg1, is: "" }]
      setEntityResolver, setXMLResolver: { marks: no_entities }
  javax.xml.parsers.DocumentBuilderFactory:
    extends: javax.xml.Configurable
    methods:
      newInstance, newDefaultInstance, newNSInstance: { returns: javax.xml.parsers.DocumentBuilderFactory }
      newDocumentBuilder: { returns: javax.xml.parsers.DocumentBuilder }
  javax.xml.parsers.SAXParserFactory:
    extends: javax.xml.Configurable
    methods:
      newInstance, newDefaultInstance, newNSInstance: { returns: javax.xml.parsers.SAXParserFactory }
      newSAXParser: { returns: javax.xml.parsers.SAXParser }
  org.xml.sax.helpers.XMLReaderFactory:
    methods:
      createXMLReader: { returns: org.xml.sax.XMLReader }
  ? javax.xml.parsers.DocumentBuilder, javax.xml.parsers.SAXParser, org.xml.sax.XMLReader, org.dom4j.io.SAXReader,
    org.jdom.input.SAXBuilder, org.jdom2.input.SAXBuilder, org.apache.commons.digester.Digester,
    org.apache.commons.digester3.Digester
  : extends: javax.xml.Configurable
    methods:
      getXMLReader: { returns: org.xml.sax.XMLReader }
      parse, read, build: &parses
        - &loads-entities { sink: { kind: xxe, at: arg0 }, unless: { at: this, marked: no_entities } }
        - flows: arg0 ~> return
  javax.xml.stream.XMLInputFactory:
    extends: javax.xml.Configurable
    methods:
      newInstance, newFactory, newDefaultFactory: { returns: javax.xml.stream.XMLInputFactory }
      createXMLStreamReader, createXMLEventReader: *parses
  javax.xml.transform.TransformerFactory, javax.xml.transform.sax.SAXTransformerFactory:
    extends: javax.xml.Configurable
    methods:
      newInstance, newDefaultInstance: { returns: javax.xml.transform.TransformerFactory }
      newTransformer, newTemplates:
        - { returns: javax.xml.transform.Transformer, flows: [] }
        - { sink: { kind: code_injection, at: arg0 }, unless: { at: this, marked: no_entities } }
  javax.xml.transform.Transformer, javax.xml.validation.Validator:
    extends: javax.xml.Configurable
    methods:
      transform, validate: *loads-entities
  # A tree is parsed already.
  javax.xml.transform.dom.DOMSource:
    call: { clears: xxe }
  javax.xml.validation.SchemaFactory, javax.xml.validation.Schema:
    extends: javax.xml.Configurable
    methods:
      newInstance: { returns: javax.xml.validation.SchemaFactory }
      newSchema: [*loads-entities, { returns: javax.xml.validation.Schema, flows: [] }]
      newValidator: { returns: javax.xml.validation.Validator }
  org.dom4j.DocumentHelper:
    methods:
      createXPath, selectNodes: &selects { sink: &xpath { kind: xpath_injection, at: arg0, depth: own } }
  org.dom4j.Node, org.dom4j.Document, org.dom4j.Element:
    methods:
      selectNodes, selectSingleNode, selectObject, valueOf, createXPath: *selects
  javax.xml.xpath.XPathFactory:
    methods:
      newInstance, newDefaultInstance: { returns: javax.xml.xpath.XPathFactory }
      newXPath: { returns: javax.xml.xpath.XPath }
  javax.xml.xpath.XPath:
    methods:
      compile: *selects
      evaluate, evaluateExpression:
        - { sink: *xpath, flows: arg1 ~> return }
        - { sink: { kind: xxe, at: arg1 }, when: { at: arg1, type: org.xml.sax.InputSource } }
  org.apache.xpath.XPathAPI:
    methods:
      eval, selectNodeList, selectSingleNode, selectNodeIterator:
        sink: { kind: xpath_injection, at: arg1, depth: own }
  org.xml.sax.InputSource:
    call: { flows: arg0 ~> return }
    methods:
      setCharacterStream, setByteStream: { flows: arg0 ~> this }
