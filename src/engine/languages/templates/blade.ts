// Blade, as a PHP function of the view's data. `{{ }}` escapes; `{!! !!}` does not.

import { HtmlContext } from '../../ir/html-context.ts';
import { RUNTIME } from '../../ir/templates.ts';
import { HostCode } from './host-code.ts';
import { afterBrackets, elementsOf } from './markup.ts';

const OPENERS =
  /@?\{\{(?:--|\{)?|\{!!|<\?(?:php\b|=)|<x-[\w.:-]+|(?<![\w@])@(?:verbatim\b|php\b(?! ?\()|(?:php|foreach|forelse|include(?:If)?|extends|component) ?(?=\())/g;
const CLOSERS: Record<string, string> = {
  '{{': '}}',
  '{{{': '}}}',
  '@{{': '}}',
  '{{--': '--}}',
  '{!!': '!!}',
  '<?php': '?>',
  '<?=': '?>',
  '@verbatim': '@endverbatim',
  '@php': '@endphp',
};

const variablesIn = (text: string, pattern: RegExp): string[] =>
  [...new Set(text.match(pattern))]
    .map((name) => name.slice(1))
    .filter((name) => !/^(this$|_[A-Z]|GLOBALS$)/.test(name));

/** Gives the end of its tag. */
function addComponent(code: HostCode, text: string, start: number): number {
  const [element] = elementsOf(text.slice(start));
  if (!element) return start;
  code.add(`\\${RUNTIME}::render('components.${element.name.slice(2)}', [`, start);
  for (const { name, value, valueStart } of element.attributes.filter(
    (one) => /^:\w[\w-]*$/.test(one.name) && one.value,
  )) {
    const key = name.slice(1).replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
    code
      .add(`'${key}' => `, start)
      .copy(start + valueStart, start + valueStart + value.length)
      .add(', ', start);
  }
  code.add(']);\n', start + element.end);
  return start + element.end;
}

/** A `?>` in a string or a block comment does not end the code. */
function phpEnd(text: string, start: number): number {
  const tokens = /\?>|\/\*.*?(?:\*\/|$)|'(?:\\.|[^'\\\n])*'?|"(?:\\.|[^"\\\n])*"?|\/\/[^\n?]*/gs;
  tokens.lastIndex = start;
  for (const { 0: token, index } of text.matchAll(tokens)) if (token === '?>') return index;
  return -1;
}

export function bladeCode(text: string): HostCode {
  const code = new HostCode('.php', text);
  const given = variablesIn(text, /\$[A-Za-z_]\w*/g).map((name) => `$${name} = $__data['${name}'];`);
  const own = variablesIn(text, /(?<=(?:\bas|=>) )\$[A-Za-z_]\w*(?= ?\))|\$[A-Za-z_]\w*(?= ?=[^=>])/g);
  const shared = `[...$__data, ${own.map((name) => `'${name}' => $${name}`).join(', ')}]`;
  code.add(`<?php function ($__data) { ${given.join(' ')}\n`, 0);
  const html = new HtmlContext();
  const openers = new RegExp(OPENERS);
  let [position, componentEnd] = [0, 0];
  for (let match = openers.exec(text); match; match = openers.exec(text)) {
    const [opener, start] = [match[0].trimEnd(), openers.lastIndex];
    if (opener.startsWith('<x-')) {
      if (match.index >= componentEnd) componentEnd = addComponent(code, text, match.index);
      continue;
    }
    html.feed(text.slice(position, match.index));
    const isDirective = opener.startsWith('@') && !opener.startsWith('@{{') && text[start] === '(';
    const closer = isDirective ? '' : (CLOSERS[opener] ?? '}}');
    const found = isDirective
      ? afterBrackets(text, start)
      : closer === '?>'
        ? phpEnd(text, start)
        : text.indexOf(closer, start);
    const end = found === -1 ? text.length : found;
    position = openers.lastIndex = Math.min(end + closer.length, text.length);
    const tag = { start: match.index, end: position };
    const value = { start, end: start + text.slice(start, end).trimEnd().replace(/;$/, '').length };
    if (opener === '{{' || opener === '{{{') code.call(html.escapedOutput(), tag, value);
    else if (opener === '{!!' || opener === '<?=') code.call('raw_output', tag, value);
    else if (opener === '<?php' || opener === '@php') code.copy(start, end).add('\n;', tag.end);
    else if (opener.startsWith('@for')) code.add('foreach ', tag.start).copy(start, end).add(' {}\n', tag.end);
    else if (isDirective)
      code
        .add(`\\${RUNTIME}::include(${shared}, `, tag.start)
        .copy(start + 1, end)
        .add(';\n', tag.end);
  }
  return code.add('\n};', text.length);
}
