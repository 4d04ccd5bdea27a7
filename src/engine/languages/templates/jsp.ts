// JSP escapes nothing unless a tag is asked to. Its scriptlets become a Java method; its expressions and tags, a template.
import { type Dialect, interpolated, readExpression } from './expression.ts';
import { HostCode } from './host-code.ts';
import { attributeOf, type Element, elementsOf, type Tag, tagsOf, without } from './markup.ts';
import type { Writer } from './writer.ts';

const EXPRESSIONS: Dialect = { globals: new Set(['param', 'paramValues', 'header', 'cookie']) };
const PARAMETERS = [
  'http.HttpServletRequest request',
  'http.HttpServletResponse response',
  'http.HttpSession session',
  'jsp.JspWriter out',
  'jsp.PageContext pageContext',
  'ServletContext application',
];

export const scriptlets = (text: string): Tag[] => [
  ...tagsOf(text, /<%(?:--|[=!@])?/g, (opener) => (opener === '<%--' ? '--%>' : '%>')),
];

/** Undefined for a page without Java. */
export function jspCode(text: string): HostCode | undefined {
  const tags = scriptlets(text);
  if (tags.every(({ opener }) => opener === '<%--' || opener === '<%@')) return undefined;
  const code = new HostCode('.java', text);
  const imported = tags.flatMap(
    ({ opener, inner }) =>
      (opener === '<%@' && /\bimport\s*=\s*["']([^"']*)/.exec(inner)?.[1]?.match(/[\w.*]+/g)) || [],
  );
  for (const name of ['javax.servlet.*', 'javax.servlet.http.*', ...imported]) code.add(`import ${name};\n`, 0);
  code.add(
    `class __Page { void template(${PARAMETERS.map((parameter) => `javax.servlet.${parameter}`).join(', ')}) {\n`,
    0,
  );
  for (const tag of tags) {
    const inner = { start: tag.innerStart, end: tag.innerStart + tag.inner.length };
    if (tag.opener === '<%') code.copy(inner.start, inner.end).add('\n', tag.end);
    else if (tag.opener === '<%=') code.add('out.print(', tag.start).copy(inner.start, inner.end).add('\n);', tag.end);
  }
  code.add('\n}\n', text.length);
  for (const { opener, innerStart, inner, end } of tags)
    if (opener === '<%!') code.copy(innerStart, innerStart + inner.length).add('\n', end);
  return code.add('}', text.length);
}

const unscoped = (source: string): string => source.replace(/\brequestScope\./g, '');

function runTag(w: Writer, element: Element): void {
  const given = (name: string): string => attributeOf(element, name) ?? '';
  const evaluated = (name: string) => interpolated(w, EXPRESSIONS, unscoped(given(name)));
  const name = element.name.replace(/^.*:/, '');
  w.moveTo(element);
  if (element.isEnd) w.close(name);
  else if (name === 'out')
    w.print(evaluated('value'), given('escapeXml') === 'false' ? 'raw_output' : w.html.escapedOutput());
  else if (name === 'set') w.assign(given('var'), evaluated('value'));
  else if (name === 'include' || name === 'import') w.render(w.text(given('page') || given('url')), [w.data]);
  else if (name === 'forEach') {
    const item = w.element(evaluated('items'));
    w.open(name);
    w.bind(given('var'), item);
  } else if (given('var')) w.assign(given('var'), w.text());
  else if (/^(if|when|otherwise)$/.test(name)) w.open(name);
}

export function writeJsp(w: Writer, whole: string): void {
  const tags = scriptlets(whole);
  const text = without(whole, tags);
  // A library's tags run on the server wherever they stand, even inside a script or a comment.
  const serverTags = elementsOf(text.replace(/<(?!\/?\w+:)/g, ' '));
  w.entry(() => {
    let position = 0;
    const printUpTo = (end: number): void => {
      const part = text.slice(position, end);
      let rest = 0;
      for (const tag of tagsOf(part, /(?<!\\)\$\{/g, () => '}')) {
        w.html.feed(tag.before);
        w.moveTo({ start: position + tag.start, end: position + tag.end });
        w.print(readExpression(w, EXPRESSIONS, unscoped(tag.inner)), 'raw_output');
        rest = tag.end;
      }
      w.html.feed(part.slice(rest));
    };
    for (const element of serverTags) {
      printUpTo(element.start);
      runTag(w, element);
      position = element.end;
    }
    printUpTo(text.length);
    for (const tag of tags) {
      const [, file] = (tag.opener === '<%@' && /^\s*include\s+file\s*=\s*["']([^"']*)/.exec(tag.inner)) || [];
      w.moveTo(tag);
      if (file) w.render(w.text(file), w.visible());
    }
  });
}
