// EJS, as the JavaScript function that it compiles to. `<%= %>` escapes; `<%- %>` does not.

import { HtmlContext } from '../../ir/html-context.ts';
import { RUNTIME } from '../../ir/templates.ts';
import { type HostCode, namesIn } from './host-code.ts';
import { afterBrackets, type Tag, tagsOf } from './markup.ts';

const INCLUDE = /^\s*(?:await\s+)?(?:include|partial)(\s*\(|\s+(?=\S))/;

export const ejsTags = (text: string): Generator<Tag> => tagsOf(text, /<%[-=_#%]?/g, () => '%>');

export function addEjs(code: HostCode, text: string): void {
  const tags = [...ejsTags(text)];
  const all = tags.map(({ opener, inner }) => (/[#%]$/.test(opener.slice(2)) ? '' : inner)).join('\n');
  const names = namesIn(all).filter((name) => name !== 'locals');
  const declared = all.matchAll(
    /\b(?:var|let|const) ([A-Za-z_$][\w$]*)|\.forEach\((?:function ?)?\(?([A-Za-z_$][\w$]*)/g,
  );
  const own = namesIn([...declared].map(([, variable, parameter]) => variable ?? parameter).join(' '));
  const html = new HtmlContext();
  code.add(`(function (locals) { const { ${names.join(', ')} } = locals; {\n`, 0);
  for (const tag of tags) {
    html.feed(tag.before);
    if (tag.opener === '<%#' || tag.opener === '<%%') continue;
    const source = tag.inner.replace(/[-_]$/, '').trimEnd();
    const start = tag.innerStart;
    const [lead, bracket = ''] = INCLUDE.exec(source) ?? [];
    if (lead) {
      // Only `include name`, the form before version 3, shares the template's variables.
      const given = source.slice(lead.length);
      code.add(`${RUNTIME}.include(locals, `, tag.start);
      if (bracket.endsWith('(')) code.copy(start + lead.length, start + afterBrackets(source, lead.length - 1) - 1);
      else code.add(`${JSON.stringify(given.replace(/['"]/g, ''))}, { ${own.join(', ')} }`, start);
      code.add(');', tag.end);
    } else if (tag.opener !== '<%=' && tag.opener !== '<%-') code.copy(start, start + source.length).add('\n', tag.end);
    else {
      const escaped = html.escapedOutput();
      code.call(tag.opener === '<%=' ? escaped : 'raw_output', tag, {
        start,
        end: start + source.replace(/;$/, '').length,
      });
    }
  }
  code.add('\n}});\n', text.length);
}
