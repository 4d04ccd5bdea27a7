// Handlebars and Mustache. `{{ }}` escapes; `{{{ }}}` and `{{& }}` do not.
import { tagsOf } from './markup.ts';
import type { Arguments, Term, Writer } from './writer.ts';

const CONTEXT = 'this';
const TOKEN = /"[^"]*"|'[^']*'|[()]|[^\s()=]+=?/g;

const closerOf = (opener: string): string => (opener === '{{{' ? '}}}' : opener === '{{!--' ? '--}}' : '}}');

function path(w: Writer, text: string): Term {
  if (/^['"\d]/.test(text)) return w.text(text.replace(/^['"]|['"]$/g, ''));
  const steps = text.split('../');
  const [head = '', ...fields] = (steps.at(-1) ?? '').split(/[./]/).map((name) => name.replace(/^\[|\]$/g, ''));
  const context = w.bound(CONTEXT, steps.length - 1) ?? w.data;
  const start =
    head === '@root' ? w.data : head === CONTEXT || head === '' ? context : (w.bound(head) ?? w.field(context, head));
  return fields.filter(Boolean).reduce((term, name) => w.field(term, name), start);
}

/** Takes tokens off the end of the reversed list, up to a closing bracket. */
function readArguments(w: Writer, tokens: string[]): Arguments {
  const found: Arguments = { positional: [], named: new Map() };
  const value = (token: string): Term => (token === '(' ? w.nested(() => readCall(w, tokens)) : path(w, token));
  for (let token = tokens.pop(); token !== undefined && token !== ')'; token = tokens.pop()) {
    if (token.endsWith('=')) found.named.set(token.slice(0, -1), value(tokens.pop() ?? ''));
    else found.positional.push(value(token));
  }
  return found;
}

function readCall(w: Writer, tokens: string[]): Term {
  const name = tokens.pop() ?? '';
  const { positional, named } = readArguments(w, tokens);
  return positional.length + named.size === 0 ? path(w, name) : w.filter(name, [...positional, ...named.values()]);
}

function openBlock(w: Writer, tokens: string[], alias: string | undefined): void {
  const name = tokens.pop() ?? '';
  const [given] = readArguments(w, tokens).positional;
  const section = given ? undefined : path(w, name);
  const outer = w.bound(CONTEXT) ?? w.data;
  w.open(name);
  // A Mustache section is a loop, a change of context or a condition, as its value decides.
  const context = section
    ? w.either([w.element(section), section, outer])
    : name === 'each' && given
      ? w.element(given)
      : name === 'with' && given;
  if (!context) return;
  w.bind(CONTEXT, context);
  if (alias) w.bind(alias, context);
}

export function writeHandlebars(w: Writer, text: string): void {
  w.entry(() => {
    for (const tag of tagsOf(text, /\{\{(?:\{|!--)?/g, closerOf)) {
      w.html.feed(tag.before);
      const [, sign = '', source = ''] = /^~?\s*(#>|[#^/>&!{]?)(.*?)\}?~?$/s.exec(tag.inner) ?? [];
      if (tag.opener === '{{!--' || sign === '!') continue;
      w.moveTo(tag);
      const [call = '', alias] = source.split(/\sas \|\s*(\w+)/);
      const tokens = (call.match(TOKEN) ?? []).reverse();
      if (sign === '/') w.close(tokens.at(-1) ?? '');
      else if (sign === '^') w.open(tokens.at(-1) ?? '');
      else if (sign === '#') openBlock(w, tokens, alias);
      else if (sign.endsWith('>')) {
        const name = w.text(tokens.pop()?.replace(/['"]/g, ''));
        const { positional, named } = readArguments(w, tokens);
        w.render(name, [positional[0] ?? w.bound(CONTEXT) ?? w.data, w.object({ positional: [], named })]);
      } else if (tokens.at(-1) !== 'else') {
        const escaped = w.html.escapedOutput();
        w.print(readCall(w, tokens), tag.opener === '{{{' || sign !== '' ? 'raw_output' : escaped);
      }
    }
  });
}
