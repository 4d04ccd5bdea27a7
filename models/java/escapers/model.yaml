library: Escaping and sanitising libraries
language: java
types:
  org.apache.commons.text.StringEscapeUtils, org.apache.commons.lang3.StringEscapeUtils, org.apache.commons.lang.StringEscapeUtils:
    methods:
      escapeHtml, escapeHtml3, escapeHtml4: { sanitises: { escapes: '<>"' } }
      escapeEcmaScript, escapeJavaScript: &script { tags: [slashed, no_end_tag] }
      escapeXml, escapeXml10, escapeXml11: &xml { sanitises: { escapes: '<>"''' }, encodes: [xxe, xpath_injection] }
      unescapeHtml, unescapeHtml3, unescapeHtml4, unescapeXml: { decodes: [xss, xxe, xpath_injection] }
      escapeSql: { tags: sql_escaped }
      escapeXSI: { encodes: command_injection }
  org.owasp.encoder.Encode:
    methods:
      forHtml, forHtmlAttribute, forCssString, forCssUrl: &html { sanitises: { escapes: '<>"''' } }
      forHtmlUnquotedAttribute: { sanitises: { escapes: '<>"''=`' } }
      forHtmlContent: { sanitises: { escapes: <> } }
      forXmlContent: { sanitises: { escapes: <> }, encodes: xxe }
      forXml, forXmlAttribute: *xml
      forJavaScript: { sanitises: { escapes: '"''' }, tags: [slashed, no_end_tag] }
      forJavaScriptAttribute: { sanitises: { escapes: '"''' }, tags: slashed }
      forJavaScriptBlock: *script
      forJavaScriptSource, forJava: { tags: slashed }
      forCDATA: { encodes: xxe }
      forUri: { sanitises: { escapes: '<>"' } }
      forUriComponent: { encodes: all }
  org.owasp.esapi.ESAPI:
    methods:
      encoder: { returns: org.owasp.esapi.Encoder }
      validator: { returns: org.owasp.esapi.Validator }
  org.owasp.esapi.Encoder, org.owasp.esapi.reference.DefaultEncoder:
    methods:
      getInstance: { returns: org.owasp.esapi.Encoder }
      encodeForHTML, encodeForHTMLAttribute, encodeForJavaScript, encodeForCSS: { encodes: xss }
      encodeForXML, encodeForXMLAttribute, encodeForXPath: *xml
      encodeForSQL: { tags: sql_escaped }
      encodeForOS: { encodes: command_injection }
      encodeForLDAP, encodeForDN: { encodes: ldap_injection }
      encodeForURL, encodeForBase64: { encodes: all }
      canonicalize, decodeForHTML, decodeFromURL: { decodes: all }
      decodeFromBase64: { decodes: all, tags: unpacked }
  org.owasp.esapi.Validator:
    methods:
      getValidInput, getValidInteger, getValidNumber, getValidFileName, getValidDirectoryPath, getValidRedirectLocation:
        clears: all
      getValidSafeHTML: &cleans { sanitises: { markup: true } }
      isValidInput, isValidFileName, isValidRedirectLocation: { guard: { test: valid, of: arg1, clears: all } }
  org.owasp.html.Sanitizers:
    properties:
      "*": { returns: org.owasp.html.PolicyFactory }
  org.owasp.html.PolicyFactory, org.owasp.html.HtmlPolicyBuilder:
    methods:
      "*": { returns: org.owasp.html.PolicyFactory }
      sanitize: { sanitises: { markup: true, escapes: "'=" } }
  org.owasp.validator.html.AntiSamy:
    methods:
      scan: *cleans
  org.jsoup.Jsoup:
    methods:
      clean: *cleans
      isValid: { guard: { test: whole_regex, of: arg0, with: "'[^<]*'" } }
  com.google.common.html.HtmlEscapers, com.google.common.xml.XmlEscapers:
    methods:
      htmlEscaper, xmlAttributeEscaper: { returns: com.google.common.html.HtmlEscaper }
      xmlContentEscaper: { returns: com.google.common.xml.ContentEscaper }
  com.google.common.xml.ContentEscaper:
    methods:
      escape: { sanitises: { escapes: <> } }
  com.google.common.html.HtmlEscaper, cn.hutool.http.HtmlUtil, org.unbescape.html.HtmlEscape:
    methods:
      escape, escapeHtml4, escapeHtml5: *html
