// An Astro component: the code between its fences, then what its markup gives to `set:html`.
import { HostCode } from './host-code.ts';
import { afterBrackets } from './markup.ts';

export function astroCode(text: string): HostCode {
  const code = new HostCode('.ts', text);
  const [fenced = '', opening = '', script = ''] = /^(\s*---)([\s\S]*?)\n---/.exec(text) ?? [];
  code.copy(opening.length, opening.length + script.length).add('\n;', fenced.length);
  const attribute = /\bset:html=(?=\{)/g;
  attribute.lastIndex = fenced.length;
  for (let found = attribute.exec(text); found; found = attribute.exec(text)) {
    const [open, end] = [attribute.lastIndex, afterBrackets(text, attribute.lastIndex)];
    code.call('raw_output', { start: found.index, end }, { start: open + 1, end: end - 1 });
    attribute.lastIndex = end;
  }
  return code;
}
