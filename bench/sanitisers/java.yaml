install: >-
  for artifact in org.apache.commons:commons-text:1.14.0 org.apache.commons:commons-lang3:3.19.0
  commons-lang:commons-lang:2.6 commons-io:commons-io:2.20.0 org.owasp.encoder:encoder:1.3.1 org.jsoup:jsoup:1.21.2
  com.google.guava:guava:33.5.0-jre com.google.code.gson:gson:2.13.2 org.unbescape:unbescape:1.1.6.RELEASE
  org.springframework:spring-web:6.2.12 org.springframework:spring-core:6.2.12 cn.hutool:hutool-all:5.8.41
  com.googlecode.owasp-java-html-sanitizer:owasp-java-html-sanitizer:20220608.1;
  do mvn --quiet dependency:copy -Dartifact=$artifact -DoutputDirectory=libraries >&2 || exit 1; done
run: java -cp 'libraries/*' App.java
file: App.java
imports: |
  import cn.hutool.http.HtmlUtil;
  import com.google.common.html.HtmlEscapers;
  import com.google.common.xml.XmlEscapers;
  import com.google.gson.Gson;
  import com.google.gson.GsonBuilder;
  import java.io.File;
  import java.net.URLEncoder;
  import org.apache.commons.io.FilenameUtils;
  import org.apache.commons.text.StringEscapeUtils;
  import org.jsoup.Jsoup;
  import org.jsoup.safety.Safelist;
  import org.owasp.encoder.Encode;
  import org.owasp.html.Sanitizers;
  import org.springframework.util.StringUtils;
  import org.springframework.web.util.HtmlUtils;
  import org.springframework.web.util.JavaScriptUtils;
  import org.springframework.web.util.UriUtils;
  import org.unbescape.html.HtmlEscape;
program: |
  class App {
    interface Call { Object of(String x) throws Exception; }
    public static void main(String[] args) throws Exception {
      String[] inputs = new String(System.in.readAllBytes()).split("\n");
      for (Call call : new Call[] { CALLS })
        for (String x : inputs)
          try { System.out.println(String.valueOf(call.of(x)).replace('\n', ' ')); }
          catch (Exception error) { System.out.println("!"); }
    }
  }
call: x -> CALL,
app: |
  import javax.servlet.http.*;
  class App {
  java.sql.Statement db;
  HANDLERS
  }
handler: |
  void NAME(HttpServletRequest req, HttpServletResponse res) throws Exception {
  String x = req.getParameter("x"); String y = CALL;
  SINKS
  }
sinks:
  xss: res.getWriter().print(TEXT);
  sql_injection: db.execute(TEXT);
  command_injection: new ProcessBuilder("sh", "-c", TEXT).start();
  path_traversal: new File(TEXT).delete();
  open_redirect: res.sendRedirect(TEXT);
text: BEFORE + y + AFTER
calls:
  - x
  - URLEncoder.encode(x, "UTF-8")
  - new File(x).getName()
  - FilenameUtils.getName(x)
  - FilenameUtils.getExtension(x)
  - StringUtils.getFilename(x)
  - StringEscapeUtils.escapeHtml3(x)
  - StringEscapeUtils.escapeHtml4(x)
  - StringEscapeUtils.escapeEcmaScript(x)
  - StringEscapeUtils.escapeXml10(x)
  - StringEscapeUtils.escapeXml11(x)
  - StringEscapeUtils.escapeXSI(x)
  - org.apache.commons.lang.StringEscapeUtils.escapeHtml(x)
  - org.apache.commons.lang.StringEscapeUtils.escapeJavaScript(x)
  - org.apache.commons.lang.StringEscapeUtils.escapeXml(x)
  - org.apache.commons.lang.StringEscapeUtils.escapeSql(x)
  - Encode.forHtml(x)
  - Encode.forHtmlContent(x)
  - Encode.forHtmlAttribute(x)
  - Encode.forHtmlUnquotedAttribute(x)
  - Encode.forJavaScript(x)
  - Encode.forJavaScriptAttribute(x)
  - Encode.forJavaScriptBlock(x)
  - Encode.forJavaScriptSource(x)
  - Encode.forCssString(x)
  - Encode.forCssUrl(x)
  - Encode.forUri(x)
  - Encode.forUriComponent(x)
  - Encode.forXml(x)
  - Encode.forXmlContent(x)
  - Encode.forXmlAttribute(x)
  - Encode.forXmlComment(x)
  - Encode.forCDATA(x)
  - Encode.forJava(x)
  - Sanitizers.FORMATTING.sanitize(x)
  - Jsoup.clean(x, Safelist.basic())
  - 'Jsoup.isValid(x, Safelist.none()) ? x : ""'
  - HtmlEscapers.htmlEscaper().escape(x)
  - XmlEscapers.xmlContentEscaper().escape(x)
  - XmlEscapers.xmlAttributeEscaper().escape(x)
  - HtmlUtil.escape(x)
  - HtmlEscape.escapeHtml4(x)
  - HtmlEscape.escapeHtml5(x)
  - HtmlUtils.htmlEscape(x)
  - HtmlUtils.htmlEscapeDecimal(x)
  - HtmlUtils.htmlEscapeHex(x)
  - JavaScriptUtils.javaScriptEscape(x)
  - UriUtils.encode(x, "UTF-8")
  - UriUtils.encodePathSegment(x, "UTF-8")
  - UriUtils.encodeQueryParam(x, "UTF-8")
  - new Gson().toJson(x)
