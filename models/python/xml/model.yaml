library: Python XML
language: python
advice:
  xxe: Parse with `defusedxml`, or with `etree.XMLParser(resolve_entities=False)`.
  xpath_injection: Pass values as variables, as in `tree.xpath("//user[@name=$name]", name=value)`.
types:
  lxml.etree, lxml.objectify:
    methods:
      fromstring, XML, parse, fromstringlist:
        - { returns: lxml.etree._Element, flows: arg0 ~> return }
        - { sink: { kind: xxe, at: arg0|text=|source= }, when: { at: arg1|parser=, marked: entities } }
        # The default parser loads external entities before lxml 5.
        - { sink: { kind: xxe, at: arg0|text=|source=, confidence: Medium }, unless: { at: arg1|parser= } }
      iterparse:
        {
          sink: { kind: xxe, at: arg0, confidence: Medium },
          flows: arg0 ~> return,
          unless: { at: resolve_entities=, is: [false, internal] },
        }
      XPath, ETXPath:
        &xpath { sink: { kind: xpath_injection, at: arg0|path=|match=, depth: own }, flows: this ~> return }
      Element, SubElement, ElementTree, HTML: { returns: lxml.etree._Element }
      tostring: { flows: arg0 ~> return }
  lxml.html:
    methods:
      fromstring, parse, document_fromstring: { returns: lxml.etree._Element, flows: arg0 ~> return }
  lxml.etree.XMLParser, lxml.etree.XMLPullParser:
    distinct: true
    call: { marks: entities, unless: { at: resolve_entities=, is: [false, internal] } }
  lxml.etree._Element, xml.etree.ElementTree.Element:
    methods:
      getroot, getroottree, getparent: { returns: this, flows: this ~> return }
      xpath, findall, iterfind: { <<: *xpath, elements: lxml.etree._Element }
      find: { <<: *xpath, returns: lxml.etree._Element }
      findtext: *xpath
  xml.etree.ElementTree, xml.etree.cElementTree, defusedxml.ElementTree, defusedxml.lxml:
    methods:
      fromstring, XML, parse: { returns: xml.etree.ElementTree.Element, flows: arg0 ~> return }
      tostring: { flows: arg0 ~> return }
  xml.sax.handler: {}
  xml.sax:
    methods:
      make_parser: { returns: xml.sax.xmlreader.XMLReader }
  xml.sax.xmlreader.XMLReader:
    distinct: true
    methods:
      setFeature:
        marks: entities
        when: [{ at: arg0, matches: "external.(ges|general|pes|parameter)" }, { at: arg1, is: [true, 1] }]
      parse, feed: { sink: { kind: xxe, at: arg0 }, when: { at: this, marked: entities } }
  xml.dom.pulldom, xml.dom.minidom:
    methods:
      parse, parseString:
        - { flows: arg0 ~> return }
        - { sink: { kind: xxe, at: arg0 }, when: { at: arg1|parser=, marked: entities } }
  any:
    methods:
      xpath: { sink: { kind: xpath_injection, at: arg0, depth: own, confidence: Medium }, flows: this ~> return }
